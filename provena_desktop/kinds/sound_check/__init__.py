"""Comparing the decoded sound of two matched videos or recordings: each channel, over the whole band and length."""
