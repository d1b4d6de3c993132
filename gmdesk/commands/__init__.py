"""Typed lines: their grammar, the actions that they mean, and completion."""
