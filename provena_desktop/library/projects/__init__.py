"""The projects that a library knows, and the files that they use."""
