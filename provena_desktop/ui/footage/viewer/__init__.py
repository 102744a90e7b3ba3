"""Two pictures, locked in step. Internal."""
