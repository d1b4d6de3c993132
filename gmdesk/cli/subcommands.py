"""What each group of subcommands is declared with."""

import argparse
import json
from collections.abc import Callable, Iterable

from gmdesk.model.campaign import Change
from gmdesk.storage import folders
from rules.refusal import Refusal
from rules.words import plain


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="gmdesk")

    def add(
        self, name: str, run: Callable[[argparse.Namespace], None], *, campaign: bool = True
    ) -> argparse.ArgumentParser:
        """The docstring of `run` is the command's help."""
        parser = self._parsers.add_parser(name, help=run.__doc__, description=run.__doc__)
        parser.set_defaults(run=run)
        if campaign:
            parser.add_argument("campaign", metavar="CAMPAIGN", type=folders.locate, help="a name, or a .gmdesk file")
        return parser


def without_qt(error: ImportError) -> Refusal:
    return Refusal(f"Qt cannot be loaded ({error}); the README lists the system libraries that it needs.")


def print_change(change: Change) -> None:
    logged = [plain(f"{one.text}\n    {one.detail}" if one.detail else one.text) for one in change.lines]
    done = {"do": "Done", "undo": "Undone", "redo": "Redone"}[change.how]
    print("\n".join(logged) or f"{done}: {change.label}.", flush=True)


def figures(numbers: Iterable[float]) -> list[float]:
    """For JSON, where a whole number has no decimal point."""
    return [int(number) if number == int(number) else number for number in numbers]


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))
