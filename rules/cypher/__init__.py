"""The house-ruled Cypher game."""
