"""Step 1: decoding a video once, and keeping what matching needs of it."""
