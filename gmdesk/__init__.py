"""A desktop companion for a tabletop game master."""

__version__ = "0.3.0"
