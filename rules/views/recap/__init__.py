"""A night's log as a story: `telling` divides it into passages, and `passages` puts each into sentences."""
