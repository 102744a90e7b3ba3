"""Data that leaves or enters a library. Internal."""
