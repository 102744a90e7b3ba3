"""Comparing two matched recordings by their decoded sound, more strictly than a video's sound is compared."""
