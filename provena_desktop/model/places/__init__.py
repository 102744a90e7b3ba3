"""Where a file lies and what lies beside it, and what its path alone says of that."""
