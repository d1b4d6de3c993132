"""The editor of a game from a file."""
