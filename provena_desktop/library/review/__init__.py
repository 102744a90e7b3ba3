"""Looking at what was found, and deciding what should stay."""
