"""Whole folders, with their files of every type."""
