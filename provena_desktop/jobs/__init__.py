"""Long work: its progress, pausing and cancelling, and the processes that do it. Internal."""
