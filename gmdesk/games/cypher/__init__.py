"""The Cypher game's own screens, pages and files."""
