"""A desktop companion for a tabletop game master."""

__version__ = "0.1.0"
