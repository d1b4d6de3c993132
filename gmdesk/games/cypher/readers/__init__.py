"""Reading Cypher characters, foes and library entries from other tools' files."""
