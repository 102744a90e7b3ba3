"""What a user can ask for. Internal."""
