"""A game that a GM has written in one TOML file (G1 to G10)."""
