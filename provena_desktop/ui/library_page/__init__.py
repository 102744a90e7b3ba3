"""The Library page: folders, files, projects and what was dismissed. Internal."""
