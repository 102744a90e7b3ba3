"""Comparing the sound of two matched files: each channel, over the whole band and the whole length."""
