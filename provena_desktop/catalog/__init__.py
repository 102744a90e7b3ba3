"""The SQLite file: schema, migrations and queries. Internal."""
