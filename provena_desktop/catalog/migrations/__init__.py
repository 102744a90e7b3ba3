"""Alembic migrations. Add one for each change to the schema, and never edit one that was released."""
