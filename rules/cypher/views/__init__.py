"""How the Cypher game is shown: the tray's pages, summaries, and the forecast's tactics."""
