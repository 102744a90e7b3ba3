"""Decoding photos, and listing their parts."""
