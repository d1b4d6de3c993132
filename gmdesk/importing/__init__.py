"""Reading other tools' files and our own, and writing ours. Nothing here loads Qt."""

LISTS = ("characters", "bestiary", "encounters")
SHELVES = (*LISTS, "notebook", "maps")
VTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
