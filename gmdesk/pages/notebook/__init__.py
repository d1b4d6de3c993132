"""The notebook in the window: its page, and the pinned page and the clocks beside the table."""
