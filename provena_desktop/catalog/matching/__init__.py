"""The state of matching: what each index holds, the pairs still to be compared, and the crowds."""
