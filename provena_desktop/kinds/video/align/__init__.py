"""Step 2: finding the spans that two videos share, and whether each is a copy or only similar."""
