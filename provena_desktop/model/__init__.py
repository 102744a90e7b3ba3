"""Values and rules, with no I/O. Internal."""
