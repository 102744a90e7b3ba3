"""Recordings: their names, and the parts that their files hold."""
