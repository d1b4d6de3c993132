"""The records of a campaign, and what an action is."""
