"""What it takes on disk to drop whole folders, and to leave links in the place of files."""
