"""Step 4: comparing two photos at full size, for which came first and where they differ."""
