"""The one Import: it reads what was given as foes and characters, or for the notebook, and shows that first."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QTextBrowser, QWidget

from gmdesk.importing.decoding import READ_AS_WINDOWS
from gmdesk.importing.files import Source
from gmdesk.importing.notebook import table_files
from gmdesk.importing.notebook.vault_import import PAGE_SUFFIXES, VaultImport
from gmdesk.pages import table_html
from gmdesk.pages.import_review import MOST_LINES, ImportReview
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Box, Notice, button, column, label
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors
from rules.campaign.notebook import gallery
from rules.core.form import Choice, Form
from rules.words import counted, first_few

NOTEBOOK_SUFFIXES = (*PAGE_SUFFIXES, *gallery.SUFFIXES, *(set(table_files.SUFFIXES) - {".json"}))
"""JSON says itself what it holds, so the GM is not asked."""
MOST_QUESTIONS = 6
Leave = Callable[[Sequence[object]], object]
"""It is given what was imported."""


def _listed(title: str, color: str, lines: Sequence[str]) -> str:
    rows = [html(line) for line in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        rows.append(f"and {len(lines) - MOST_LINES:,} more")
    return f'<h4 style="color:{color}">{title}</h4><p style="margin-left:14px">{"<br>".join(rows)}</p>' if rows else ""


class NotesReview(Box):
    def __init__(self, desk: Desk, paths: Sequence[Path], leave: Leave) -> None:
        super().__init__("panel", "Import into the notebook")
        self._desk, self._paths, self._leave = desk, paths, leave
        self._differing: list[str] = []
        self._may_have_heading: list[Path] = []
        self.text, self.notice = QTextBrowser(openLinks=False), Notice()
        self.text.setAccessibleName("What was read")
        self.confirm, self.options = button("Import", self._import, "primary"), FormView(self._ask)
        self.options.leading = [self.confirm, button("Cancel", lambda: leave(()))]
        said = label("Nothing has changed yet. The whole import is one step to undo.", "muted", wrap=True)
        column(label("Import", "title"), said, self.text, self.notice, self.options, on=self, margin=0.9)
        self.setFocusProxy(self.confirm)
        self.options.changed.connect(self._show)
        desk.changed.connect(self.options.refresh)
        self.options.refresh()

    def _ask(self, form: Form) -> VaultImport:
        replacing = form.picks.get("replace") == "yes"
        headed = [path for path in self._may_have_heading if form.picks.get(f"heading {path}") == "yes"]
        reading = VaultImport(self._desk.table, self._paths, replace=replacing, headed=headed)
        if not headed:
            self._may_have_heading = reading.may_have_heading[:MOST_QUESTIONS]
        for path in self._may_have_heading:
            form.toggle(f"heading {path}", f"The first row of {path.name} is a heading")
        if not replacing:
            self._differing = reading.differing
        if self._differing:
            form.toggle("replace", f"Replace {first_few(self._differing, 2)}")
            form.say("Otherwise a file that differs is added beside the one of its name.", beside=True)
        return reading

    def _show(self) -> None:
        reading, palette = self.options.value, colors()
        self.notice.say(self.options.refusal)
        self.confirm.setEnabled(bool(reading and (reading.pages or reading.pictures or reading.tables)))
        if reading:
            page = f"<p>Already in the notebook: {counted(reading.unchanged, 'file')}.</p>" if reading.unchanged else ""
            page += _listed("Left out", palette.bad, reading.left_out)
            for kind, records in (("page", reading.pages), ("picture", reading.pictures)):
                page += _listed(counted(len(records), kind), palette.good, [one.name for one in records])
            page += "".join(f"<p>{html(name)}: {READ_AS_WINDOWS}</p>" for name in reading.guessed[:MOST_QUESTIONS])
            in_sight = [one.name for one in reading.pages if one.shown]
            page += _listed("Still shown to the players, with the new text", palette.accent_text, in_sight)
            page += table_html.to_review(reading.tables, reading.doubts)
            self.text.setHtml(page or "There are no files in it.")

    def _import(self) -> None:
        reading, desk = self.options.value, self._desk
        assert reading
        # Otherwise every file would be read again, for a page that is about to be left.
        desk.changed.disconnect(self.options.refresh)
        if desk.attempt(lambda: reading.carry_out(desk.campaign), self.notice):
            self._leave([*reading.pages, *reading.tables, *reading.pictures])
        else:
            desk.changed.connect(self.options.refresh)


class ImportPage(QWidget):
    """A note may hold a stat block and a spreadsheet a random table, so for those the GM has the last word."""

    def __init__(self, desk: Desk, given: Sequence[Source], leave: Leave, *, from_notebook: bool) -> None:
        super().__init__()
        self._desk, self._given, self._leave = desk, given, leave
        self._paths = [one for one in given if isinstance(one, Path)]
        self._stack, self.reading = QStackedWidget(), FormView(self._ask)
        suffixes = {path.suffix.lower() for path in self._paths if not path.is_dir()}
        may_be_notes = bool(self._paths) and suffixes <= set(NOTEBOOK_SUFFIXES)
        only_pictures = may_be_notes and all(path.suffix.lower() in gallery.SUFFIXES for path in self._paths)
        self._as_notes = may_be_notes and (only_pictures or from_notebook or self._is_mostly_notes())
        column(self.reading, self._stack, on=self).setStretch(1, 1)
        self.reading.setHidden(only_pictures or not may_be_notes)
        self.reading.changed.connect(self._turn)
        self.reading.refresh()

    @cached_property
    def foes(self) -> ImportReview:
        return ImportReview(self._desk, self._given, self._leave)

    @cached_property
    def notes(self) -> NotesReview:
        return NotesReview(self._desk, self._paths, self._leave)

    @property
    def review(self) -> ImportReview | NotesReview:
        return self.notes if self.reading.value else self.foes

    def _is_mostly_notes(self) -> bool:
        self._stack.addWidget(self.foes)
        reports = self.foes.plan.reports
        if any(path.suffix.lower() in (".csv", ".tsv", ".xlsx") for path in self._paths):
            is_unread = all(report.reading.refusal for report in reports)
            return is_unread and all(map(table_files.has_chances, self._paths))
        creatures = sum(len(report.new) + len(report.known) for report in reports)
        return creatures < sum(len(report.skipped) + bool(report.reading.refusal) for report in reports)

    def _ask(self, form: Form) -> bool:
        kinds = [Choice("foes", "Foes and characters"), Choice("notes", "Pages, pictures and tables")]
        return form.choose("as", "Read as", kinds, "notes" if self._as_notes else "foes") == "notes"

    def _turn(self) -> None:
        self._stack.addWidget(self.review)
        self._stack.setCurrentWidget(self.review)
        self.setFocusProxy(self.review)
