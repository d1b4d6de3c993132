"""Finding the files that ship with the program."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """They are inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources").joinpath(*parts)
