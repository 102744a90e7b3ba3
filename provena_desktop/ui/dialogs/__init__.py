"""One dialog for each task that takes a step of its own. Internal."""
