"""Step 1: what is kept of a photo to match it."""
