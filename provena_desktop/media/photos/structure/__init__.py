"""How each format lays out its bytes. Decoding and listing parts both build on it."""
