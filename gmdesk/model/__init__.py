"""The open campaign and the players' gateway. No Qt is loaded here, so the command line starts quickly."""
