"""What an import would do, shown before anything changes."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QTextBrowser

from gmdesk.games.registry import plugin_of, readers
from gmdesk.importing import files, headings
from gmdesk.importing.findings import Columns, Record
from gmdesk.importing.plan import WITHHELD, Plan, Report, is_update
from gmdesk.model.campaign import Change
from gmdesk.pages import table_html
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Box, Notice, button, column, label
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors
from rules.campaign import encounters
from rules.campaign.imported_records import Import
from rules.core.form import Choice, Form
from rules.core.table import Character, Foe
from rules.words import dotted, first_few

MOST_LINES = 1000
"""Of one list; `gmdesk import` prints them all."""


class ImportReview(Box):
    def __init__(self, desk: Desk, given: Sequence[files.Source], leave: Callable[[Sequence[object]], object]) -> None:
        """`leave` is given what was imported."""
        super().__init__("panel", "Import")
        self._desk, self._leave = desk, leave
        self._sources = files.sources(given)
        self._readings = [files.read(source, desk.scene(), readers(desk.game)) for source in self._sources]
        self._guesses = {place: one.columns for place, one in enumerate(self._readings) if one.columns}
        self._unread = {place for place, one in enumerate(self._readings) if one.refusal}
        self.columns = FormView(self._ask_columns)
        self.columns.refresh()
        self.columns.setHidden(not self._guesses)
        self.columns.changed.connect(self._read_again)
        self.text, self.notice = QTextBrowser(openLinks=False), Notice()
        self.text.setAccessibleName("What was read")
        self.confirm = button("Import", self._import, "primary")
        self.options = FormView(self._ask)
        self.options.leading = [self.confirm, button("Cancel", lambda: leave(()))]
        undone = "All but the library" if any(one.library for one in self._readings) else "The whole import"
        said = label(f"Nothing has changed yet. {undone} is one step to undo.", "muted", wrap=True)
        column(label("Import", "title"), said, self.text, self.columns, self.notice, self.options, on=self, margin=0.9)
        self.options.changed.connect(self._show)
        self.setFocusProxy(self.confirm)
        desk.changed.connect(self._saved)
        desk.restyled.connect(self._refresh)
        self._refresh()

    def _ask_columns(self, form: Form) -> dict[int, Columns]:
        chosen = {}
        for place, guess in self._guesses.items():
            form.new_row()
            question = f"Say which column is which in {self._readings[place].file}"
            if form.toggle(f"columns {place}", question, place in self._unread):
                form.new_row()
                guess = _choose_columns(form, place, guess)
            chosen[place] = guess
        return chosen

    def _read_again(self) -> None:
        for place, columns in (self.columns.value or {}).items():
            if columns != self._readings[place].columns:
                source, game = self._sources[place], self._desk.game
                self._readings[place] = files.read(source, self._desk.scene(), readers(game), columns)
        self._refresh()

    def _ask(self, form: Form) -> bool:
        """Makes the plan, and returns whether the house rules are to be switched."""
        self.plan = self._adding
        if names := self.plan.updatable:
            if form.toggle("update", f"Update the sheet of {first_few(names, 3)}", True):
                self.plan = Plan(self._desk.scene(), self._readings, update=True)
                form.say("What changes is listed above. Untick this to add a second one.", beside=True)
            else:
                form.say("A second character of that name will join the party.", beside=True)
        if not (preset := self.plan.preset):
            return False
        wanted = form.toggle("preset", f"Switch to the {preset} rules")
        form.say("These characters were made under them. Table > House rules can switch back.", beside=True)
        return wanted

    def _saved(self, change: Change) -> None:
        """After the import itself the page is left, so there is nothing to plan again."""
        if not isinstance(change.action, Import):
            self._refresh()

    def _refresh(self) -> None:
        self._adding = Plan(self._desk.scene(), self._readings)
        self.options.refresh()

    def _show(self) -> None:
        self.confirm.setEnabled(not self.plan.is_empty)
        # Every file's troubles come before the long lists.
        reports = self.plan.reports
        read = [
            (one.record.name, self._figures(one.record))
            for report in reports
            for one in report.new
            if not is_update(one.record)
        ]
        updated = [
            (one.record.name, change)
            for report in reports
            for one in report.new
            if is_update(one.record)
            for change in one.changes or ("Nothing changes.",)
        ]
        known = [(name, "") for report in reports for name in report.known]
        lists = _listed("To be updated", colors().good, updated) + _listed("To be imported", colors().good, read)
        lists += table_html.to_review(self.plan.notebook.tables, {})
        lists += _listed("Already here", colors().muted, known)
        self.text.setHtml("".join(map(_report_html, reports)) + lists)

    def _figures(self, record: Record) -> str:
        if isinstance(record, Foe):
            listing = plugin_of(self._desk.game).foe_listing()
            threats = (f"{one.name}: {one.figure}".rstrip(": ") for one in listing.threats(record))
            return dotted(listing.figures(record), *threats)
        if isinstance(record, Character):
            summary = self._desk.game.summary(self._desk.table, record)
            return dotted(summary.subtitle, *(f"{one.label} {one.value}/{one.most}" for one in summary.meters))
        return encounters.told(record)

    def _import(self) -> None:
        plan, with_preset = self.plan, bool(self.options.value)
        if self._desk.attempt(lambda: plan.carry_out(self._desk.campaign, with_preset=with_preset), self.notice):
            self._leave([*plan.records, *plan.notebook.tables])


def _choose_columns(form: Form, file: int, guess: Columns) -> Columns:
    """A menu for each field, of the sheet's own headings."""
    columns = [Choice(str(place), heading or f"Column {place + 1}") for place, heading in enumerate(guess.headings)]
    places = {key: place for key, place in guess.places.items() if key not in guess.fields}
    for key in guess.fields:
        usual = str(guess.places.get(key, ""))
        if chosen := form.choose(
            f"{key} {file}", headings.label(key), [Choice("", "None"), *columns], usual, menu=True
        ):
            places[key] = int(chosen)
    return replace(guess, places=places, chosen=True)


def _listed(title: str, color: str, lines: Sequence[tuple[str, str]]) -> str:
    if not lines:
        return ""
    rows = [f"<b>{html(name)}</b> &nbsp;{html(text)}" for name, text in lines[:MOST_LINES]]
    if len(lines) > MOST_LINES:
        rows.append(f"and {len(lines) - MOST_LINES:,} more")
    return f'<h4 style="color:{color}">{title}</h4><p style="margin-left:14px">{"<br>".join(rows)}</p>'


def _report_html(report: Report) -> str:
    reading, palette = report.reading, colors()
    page = f"<h3>{html(reading.file)}</h3>"
    if reading.refusal:
        return page + f'<p style="color:{palette.bad}">{html(reading.refusal)}</p>'
    page += f"<p>{html(reading.kind[0].upper() + reading.kind[1:])}: <b>{report.tally}</b></p>"
    page += "".join(f'<p style="color:{palette.muted}">{html(remark)}</p>' for remark in reading.remarks)
    page += _listed("Skipped", palette.bad, report.skipped)
    page += _listed(
        "Doubtful", palette.accent_text, [(one.record.name, " ".join(one.warnings)) for one in report.doubtful]
    )
    page += _listed(WITHHELD, palette.muted, [(name, "") for name in report.withheld])
    return page + _listed("Renamed, as another has the name", palette.muted, [(name, "") for name in report.renamed])
