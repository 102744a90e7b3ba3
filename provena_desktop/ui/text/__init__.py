"""Values and messages as text, in the user's language."""
