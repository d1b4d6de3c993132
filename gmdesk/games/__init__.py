"""Each game as one plug-in: `plugin` says what a game supplies, `registry` lists the games, and each has a package."""
