"""Sources of faces, dice notation, and exact odds."""
