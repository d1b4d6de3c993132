"""What the command bar finds, and how each thing is opened."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence

from gmdesk.model.listed import Finding, indexed
from gmdesk.panels.stage import FOE
from gmdesk.window.features import library, notebook
from gmdesk.window.table_window import TableWindow
from rules.core.table import Character, Encounter, Foe

if TYPE_CHECKING:
    from gmdesk.model.search import Hit

MOST = 40


def install(window: TableWindow) -> None:
    window.bar.search = partial(_find, window)


def _find(window: TableWindow, typed: str, only_names: bool) -> list[Finding]:
    from gmdesk.model.search import Hit

    commands = {
        _title(command): command
        for name, command in window.commands.items()
        if command.isEnabled() and command.isVisible() and not _is_left_out(name)
    }
    more = [indexed(Hit("command", title, _keys(command), None), title) for title, command in commands.items()]
    hits = notebook.feature_of(window).state.search.written(typed, MOST, more, only_names=only_names)
    return [
        Finding(
            name=hit.name,
            remark=hit.entry.remark if hit.entry and hit.kind == "in the book" else hit.kind,
            excerpt=hit.text or None,
            is_bold=True,
            open=commands[hit.name].trigger if hit.kind == "command" else partial(_open, window, hit),
        )
        for hit in hits
    ]


def _is_left_out(name: str) -> bool:
    return name in ("command", "roll", "card-dice") or name.startswith("answer-")


def _title(command: QAction) -> str:
    return command.text().replace("&", "").split("\t")[0].removesuffix("…")


def _keys(command: QAction) -> str:
    keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    return f"Key: {keys}" if keys else ""


def _open(window: TableWindow, hit: "Hit") -> None:
    record = hit.record
    if hit.entry:
        library.turn_to(window).shelves.bring_forward(hit.entry)
    elif isinstance(record, Character):
        window.desk.select([record.id], record.id)
        window.commands["party"].trigger()
    elif isinstance(record, Foe) and hit.kind == "on the table":
        window.pages.leave()
        window.desk.select([record.id], record.id)
        window.stage.turn_to(FOE)
    elif isinstance(record, Foe):
        library.turn_to(window).show_foe(record)
    elif isinstance(record, Encounter):
        page = library.turn_to(window)
        page.shelves.turn_to("foes")
        page.encounters.show_encounter(record)
    else:
        notebook.feature_of(window).state.open(record)
