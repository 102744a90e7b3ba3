"""The Review page. Internal."""
