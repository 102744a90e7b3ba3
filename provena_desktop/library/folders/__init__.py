"""Which folders repeat another, and whether all of one is in another."""
