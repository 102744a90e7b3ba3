"""Candidates, alignment and verdict. Internal."""
