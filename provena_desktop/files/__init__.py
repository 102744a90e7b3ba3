"""Walking, identity, watching and moving. Internal."""
