"""The open campaign, and typed lines. No Qt is loaded here, so the command line starts quickly."""
