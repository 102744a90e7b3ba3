"""From frames to a fingerprint. Internal."""
