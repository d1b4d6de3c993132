"""The notebook's files: a vault of Markdown pages and pictures, random tables, and its share of gmdesk's own JSON."""
