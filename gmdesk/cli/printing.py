"""`print`."""

from gmdesk.cli.declaring import Commands


def declare(commands: Commands) -> None:
    """Nothing yet."""
