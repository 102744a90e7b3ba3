"""Step 3: saying what was changed between two aligned videos, and to which of them."""
