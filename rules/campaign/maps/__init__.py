"""Maps: their rooms, cover, tokens and pins (M1 to M7). Nothing loads these until a map is wanted."""
