"""The optional image model that finds related shots. Internal."""
