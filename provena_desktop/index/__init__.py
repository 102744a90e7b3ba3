"""Hashes in, candidate pairs out, whatever the medium. It runs on the C library in `native/`. Internal."""
