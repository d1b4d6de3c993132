"""The Party page: the sheets, the stash and the loot, rests and goals."""
