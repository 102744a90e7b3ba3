"""Where Windows, macOS and Linux differ on files. Nothing here knows of media or of a library."""
