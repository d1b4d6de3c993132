"""The parts of the table page, each a view of the open campaign."""
