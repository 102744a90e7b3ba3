"""Step 1: reading a recording once, for its fingerprint."""
