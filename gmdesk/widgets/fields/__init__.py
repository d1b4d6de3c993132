"""The fields of a form, and how they are laid out."""
