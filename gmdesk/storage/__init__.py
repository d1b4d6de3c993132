"""The SQLite file of a campaign, and the folders that hold them. Nothing here knows a rule."""
