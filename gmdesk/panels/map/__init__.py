"""The GM's map, on the stage."""
