"""Reading other tools' files and our own, and writing ours. Nothing here loads Qt."""

LISTS = ("characters", "bestiary", "encounters")
SHELVES = (*LISTS, "notebook")
