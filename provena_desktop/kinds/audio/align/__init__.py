"""Step 2: finding what two recordings share, from their fingerprints."""
