"""The d4 game's own screens, pages and files."""
