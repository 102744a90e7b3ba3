"""Which of two matched files is the later or worse generation, by their pictures."""
