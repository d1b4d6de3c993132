"""The Library page: foes and encounters, the rules, and the book of abilities and gear."""
