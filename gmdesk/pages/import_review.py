"""What an import would do, shown before anything changes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QTextBrowser

from gmdesk.games.registry import plugin_of, readers
from gmdesk.importing import files
from gmdesk.importing.findings import Record
from gmdesk.importing.plan import Plan, Report
from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk
from gmdesk.widgets.form_view import FormView
from gmdesk.widgets.parts import Box, Notice, button, column, label
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors
from rules.campaign import encounters
from rules.campaign.importing import Import
from rules.core.form import Form
from rules.core.table import Character, Foe
from rules.words import dotted

MOST_LINES = 1000
"""Of one list; `gmdesk import` prints them all."""


class ImportReview(Box):
    def __init__(self, desk: Desk, paths: Sequence[Path], leave: Callable[[Sequence[Record]], object]) -> None:
        """`leave` is given what was imported."""
        super().__init__("panel", "Import")
        self._desk, self._leave = desk, leave
        self._readings = [files.read(path, desk.scene(), readers(desk.game)) for path in paths]
        self.text, self.notice = QTextBrowser(openLinks=False), Notice()
        self.text.setAccessibleName("What was read")
        self.confirm = button("Import", self._import, "primary")
        self.options = FormView(self._ask)
        self.options.leading = [self.confirm, button("Cancel", lambda: leave(()))]
        said = label("Nothing has changed yet. The whole import is one step to undo.", "muted", wrap=True)
        column(label("Import", "title"), said, self.text, self.notice, self.options, on=self, margin=0.9)
        self.setFocusProxy(self.confirm)
        desk.changed.connect(self._saved)
        desk.restyled.connect(self._refresh)
        self._refresh()

    def _ask(self, form: Form) -> bool:
        if not (preset := self.plan.preset):
            return False
        wanted = form.toggle("preset", f"Switch to the {preset} rules")
        form.say("These characters were made under them. The Rules page can switch back.", beside=True)
        return wanted

    def _saved(self, change: Change) -> None:
        """After the import itself the page is left, so there is nothing to plan again."""
        if not isinstance(change.action, Import):
            self._refresh()

    def _refresh(self) -> None:
        self.plan = Plan(self._desk.scene(), self._readings)
        self.options.refresh()
        self.confirm.setEnabled(bool(self.plan.records))
        # Every file's troubles come before the long lists.
        reports = self.plan.reports
        read = [(one.record.name, self._figures(one.record)) for report in reports for one in report.new]
        known = [(name, "") for report in reports for name in report.known]
        lists = _listed("To be imported", colors().good, read) + _listed("Already here", colors().muted, known)
        self.text.setHtml("".join(map(_report_html, reports)) + lists)

    def _figures(self, record: Record) -> str:
        if isinstance(record, Foe):
            return plugin_of(self._desk.game).foe_listing().figures(record)
        if isinstance(record, Character):
            summary = self._desk.game.summary(self._desk.table, record)
            return dotted(summary.subtitle, *(f"{one.label} {one.value}/{one.most}" for one in summary.meters))
        return encounters.told(record)

    def _import(self) -> None:
        plan, with_preset = self.plan, bool(self.options.value)
        if self._desk.attempt(lambda: plan.carry_out(self._desk.campaign, with_preset=with_preset), self.notice):
            self._leave(plan.records)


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
    return page + _listed("Renamed, as another has the name", palette.muted, [(name, "") for name in report.renamed])
