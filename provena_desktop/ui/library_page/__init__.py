"""The Library page: folders, files and what was dismissed. Internal."""
