"""Queries by which groups are found, and renewed, one connected set of contents at a time."""
