"""From exports back to their sources, and the footage that nothing uses."""
