"""The d4 dice-pool game."""
