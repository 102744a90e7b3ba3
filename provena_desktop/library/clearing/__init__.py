"""Marking whole folders, and judging files of any type by their bytes. Nothing here moves a file."""
