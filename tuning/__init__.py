"""Commands that fit the engines' evaluations to their own games."""
