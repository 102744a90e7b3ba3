"""Step 4: decoding both files of a match and comparing them in full, before one is moved."""
