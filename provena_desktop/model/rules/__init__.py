"""Which file should stay, what a dropped one would lose, and the suggestions and plans that follow."""
