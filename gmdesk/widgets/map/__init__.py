"""A map with its tokens, for the GM's window and the shared screen alike."""
