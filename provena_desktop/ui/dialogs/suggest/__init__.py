"""The Suggest dialog: its options, its tables, and the preview that joins them."""
