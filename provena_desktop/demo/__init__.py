"""Made-up footage on which to try the program. Internal."""
