"""The index of sounds: spectral peaks in, candidate pairs out."""
