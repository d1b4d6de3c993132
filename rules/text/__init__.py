"""The one reading of what a GM writes: its secrets, its links, and its Markdown as a tree."""
