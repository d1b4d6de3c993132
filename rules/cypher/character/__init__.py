"""What a Cypher character is and has: traits, skills, effort, weapons and health."""
