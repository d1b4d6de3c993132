"""Reading other tools' files and our own, and writing ours. Nothing here loads Qt."""

SHELVES = ("characters", "bestiary", "encounters")
