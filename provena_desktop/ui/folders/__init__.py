"""The Folders page: the folders that repeat another, and two folders side by side. Internal."""
