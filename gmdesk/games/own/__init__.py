"""A game from a file, as a plug-in, and what its editor needs."""
