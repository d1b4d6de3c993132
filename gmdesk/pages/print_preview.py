"""Choosing what to print, beside the pages as they will be."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPaintEvent
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.model import journal
from gmdesk.panels.desk import Desk
from gmdesk.printing import documents, notebook, output
from gmdesk.printing.blocks import Document, as_text
from gmdesk.printing.ink import POINT, Slice
from gmdesk.printing.look import Look
from gmdesk.printing.paging import Size, typeset
from gmdesk.storage.writing import write_whole
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.file_dialogs import ask_where
from gmdesk.widgets.parts import Box, Notice, button, column, label, row, scrolling
from gmdesk.widgets.theme import em
from rules.campaign import encounters
from rules.core.form import Choice, Form
from rules.core.table import Character
from rules.refusal import Refusal
from rules.words import counted, folded

KINDS = {
    "summary": "Character summaries",
    "party": "The party, for the GM",
    "blank": "A blank sheet",
    "rules": "The rules on one page",
    "cards": "Cards to cut out",
    "notebook": "A page of the notebook",
    "journal": "The journal of a night",
    "encounter": "An encounter",
    "map": "A map",
}


class Paper(QWidget):
    """The pages, one beneath the other."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.pages: Sequence[Slice] = ()
        self._size: Size = (1, 1)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_pages(self, pages: Sequence[Slice], size: Size) -> None:
        self.pages, self._size = pages, size
        self.updateGeometry()
        self.update()

    def _place(self, number: int, room: int) -> QRectF:
        width = min(room - em(1), em(56))
        height = width * self._size[1] / self._size[0]
        return QRectF((room - width) // 2, number * (height + em(1)), width, height)

    def heightForWidth(self, width: int) -> int:
        return min(max(int(self._place(len(self.pages), width).top()), 0), 2**24 - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            for number, page in enumerate(self.pages):
                if (box := self._place(number, self.width())).intersects(event.rect()):
                    painter.fillRect(box, Qt.GlobalColor.white)
                    painter.save()
                    painter.translate(box.topLeft())
                    painter.scale(box.width() / self._size[0], box.width() / self._size[0])
                    page.draw(painter)
                    painter.restore()


class PrintPreview(QWidget):
    def __init__(self, desk: Desk, kind: str, which: int | None, paper: str) -> None:
        """`which` is the character, page, night or encounter that is chosen at first."""
        super().__init__()
        self._desk, self._kind, self._which, self.paper = desk, kind, which, paper or output.usual_paper()
        self.options = FormView(self._ask)
        self.preview, self.notice, self.status = Paper(), Notice(), label("", "muted", wrap=True)
        self._buttons = [
            button("Print…", self._print, "primary"),
            button("Save as PDF…", self._save),
            button("Copy as text", self._copy),
        ]
        buttons, panel, area = Flow(), Box("panel", "Print"), scrolling(self.preview)
        buttons.set_parts(self._buttons)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        column(
            label("PRINT", "caption"), scrolling(self.options), self.notice, self.status, buttons, on=panel, margin=0.7
        )
        box = row(panel, area, on=self)
        box.setStretch(0, 2)
        box.setStretch(1, 3)
        self.setFocusProxy(self._buttons[0])
        self.options.changed.connect(self._show)
        desk.changed.connect(self.options.refresh)
        self.options.refresh()

    def _ask(self, form: Form) -> list[Document]:
        campaign = self._desk.campaign
        kind = form.word("kind", "What", KINDS, self._kind, labels=KINDS, menu=True)
        which = self._which if kind == self._kind else None
        form.new_row()
        self.paper = form.word("paper", "Paper", output.PAPERS, self.paper)
        form.new_row()
        plugin = plugin_of(campaign.game)
        layout = plugin.paper()
        match kind:
            case "blank":
                return [documents.blank(campaign, layout)]
            case "rules":
                return [documents.rules(campaign, layout, plugin.rules_text())]
            case "notebook":
                return [self._notebook_page(form, layout.look, which)]
            case "journal":
                nights = journal.nights(campaign)
                number = _one(form, "Night", [Choice(str(one.number), one.title) for one in reversed(nights)], which)
                return [documents.night(campaign, nights[number - 1], layout.look, secrets=_with_secrets(form))]
            case "encounter":
                prepared = [Choice(str(one.id), one.name) for one in encounters.every(campaign.table)]
                encounter = campaign.table.encounters[_one(form, "Encounter", prepared, which)]
                return [documents.encounter(campaign, plugin.foe_listing(), encounter, layout.look)]
            case "map":
                return [self._map(form, layout.look)]
            case "party":
                return [documents.party(campaign, layout, self._characters(form, which))]
            case "cards":
                cyphers_only = form.toggle("cyphers", "Only cyphers")
                stash = campaign.table.stash.items
                if stash and not form.toggle("stash", "With the stash", True):
                    stash = ()
                return [documents.cards(layout, self._characters(form, which), stash, cyphers_only=cyphers_only)]
        current = form.toggle("current", "Fill in current values", True)
        portrait = form.toggle("portraits", "Portraits", True)
        chosen = self._characters(form, which)
        return [documents.summary(campaign, layout, one, current=current, portrait=portrait) for one in chosen]

    def _characters(self, form: Form, which: int | None) -> list[Character]:
        table = self._desk.table
        if not (party := table.every(Character)):
            raise Refusal("The party has no characters yet.")
        form.say("Characters", "caption")
        return [table.get(who, Character) for who in form.several(party, [which] if which else None)]

    def _notebook_page(self, form: Form, look: Look, which: int | None) -> Document:
        campaign = self._desk.campaign
        pages = sorted(campaign.table.pages.values(), key=lambda page: folded(page.name))
        choices = [*(Choice(str(page.id), page.name) for page in pages), Choice("0", "An empty ruled page")]
        if page := campaign.table.pages.get(_one(form, "Page", choices, which)):
            return notebook.page(campaign, page, look, secrets=_with_secrets(form))
        return notebook.empty_page(campaign, look)

    def _map(self, form: Form, look: Look) -> Document:
        from gmdesk.printing import maps

        table = self._desk.table
        choices = [Choice(str(number), one.name) for number, one in sorted(table.maps.items())]
        map_ = table.maps[_one(form, "Map", choices, table.map.id if table.map else None)]
        how = [Choice("covered", "As the players know it"), Choice("whole", "Whole")]
        is_whole = form.choose("cover", "", how, "covered" if table.uncovered.get(map_.id) else "whole") == "whole"
        return maps.sheet(self._desk.campaign, map_, look, whole=is_whole)

    @property
    def _documents(self) -> list[Document]:
        return self.options.value or []

    def _show(self) -> None:
        size = output.size_of(self.paper)
        self.preview.show_pages(typeset(self._documents, size), size)
        self.notice.say(self.options.refusal or output.missing_letters(self._documents))
        self.status.setText(counted(len(self.preview.pages), "page") if self._documents else "")
        for one in self._buttons:
            one.setEnabled(bool(self._documents))

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n\n".join(map(as_text, self._documents)))
        self.status.setText("Copied.")

    def _save(self) -> None:
        wanted = self._documents
        name = wanted[0].title if len(wanted) == 1 else self._desk.campaign.title
        if path := ask_where(self, "Save as PDF", name, "PDF", ".pdf"):
            self.notice.say()
            if self._desk.attempt(lambda: write_whole(path, output.pdf(wanted, self.paper)[0]), self.notice):
                self.status.setText(f"Saved as {path.name}.")

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # With no printer Qt makes a PDF, and then Windows and macOS show no dialog at all.
        if sys.platform in ("win32", "darwin") and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            self.notice.say("This computer has no printer set up. Save as PDF works without one.")
            return
        printer.setPageSize(QPageSize(output.PAPERS[self.paper]))
        printer.setDocName(self._desk.campaign.title)
        if QPrintDialog(printer, self).exec() and self._desk.attempt(lambda: self._send(printer), self.notice):
            self.status.setText("Sent to the printer.")

    def _send(self, printer: QPrinter) -> None:
        """The dialog may have changed the paper, and chosen some of the pages."""
        printer.setFullPage(True)
        paper = printer.pageLayout().fullRect(QPageLayout.Unit.Point)
        shrink = min(
            paper.width() * POINT / output.size_of("a4")[0], paper.height() * POINT / output.size_of("letter")[1], 1
        )
        pages = typeset(self._documents, (paper.width() * POINT / shrink, paper.height() * POINT / shrink))
        ranges = printer.pageRanges()
        chosen = [page for number, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(number)]
        if not chosen:
            raise Refusal(f"The last page is page {len(pages)}.")
        output.paint(chosen * (1 if printer.supportsMultipleCopies() else printer.copyCount()), printer, shrink)


def _with_secrets(form: Form) -> bool:
    return form.toggle("secrets", "With the GM's secrets")


def _one(form: Form, what: str, choices: list[Choice], default: int | None) -> int:
    if not choices:
        raise Refusal(f"There is no {what.lower()} to print yet.")
    chosen = int(form.choose(what, what, choices, str(default), menu=True))
    form.new_row()
    return chosen
