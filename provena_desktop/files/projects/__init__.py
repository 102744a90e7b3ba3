"""Finding and reading projects, and following their references to files. Nothing here writes."""
