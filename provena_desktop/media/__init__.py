"""Opening, probing and decoding. Internal."""
