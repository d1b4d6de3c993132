"""The Cypher game's actions and cards that roll dice."""
