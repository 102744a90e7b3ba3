"""Step 2: laying two photos over each other, and judging whether they are one exposure."""
