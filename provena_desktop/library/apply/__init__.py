"""Moving the dropped files, and putting them back."""
