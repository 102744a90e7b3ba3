"""Step 3: saying how the shared sound was changed."""
