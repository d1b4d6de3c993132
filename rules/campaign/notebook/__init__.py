"""The notebook: pages, the gallery's pictures, random tables and progress clocks."""
