"""Step 3: what was changed between two photos, and on which side."""
