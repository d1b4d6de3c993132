"""The bestiary: find a foe, read it, and send it to the table or into an encounter."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QTextBrowser, QWidget

from gmdesk.model.campaign import Change
from gmdesk.pages.encounter_panel import EncounterPanel
from gmdesk.pages.foe_list import FoeList
from gmdesk.panels import foe_picture
from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.fields.flow import BREAK
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, Elided, Notice, button, column, label, menu_button, row, scrolling
from gmdesk.widgets.text import html, key_names
from gmdesk.widgets.theme import colors
from rules.campaign import bestiary
from rules.campaign.placing_loot import PlaceLoot
from rules.core.action import Action
from rules.core.form import Form
from rules.core.table import Foe
from rules.shared.belongings import loot
from rules.shared.editing import Portray
from rules.shared.foes import MAX_AT_ONCE
from rules.views import bestiary_forms, loot_forms
from rules.words import dotted, plain

PASTE = QKeySequence.StandardKey.Paste


def _copies(form: Form) -> tuple[int, bool, bool]:
    count = form.number("count", "Copies", 1, 1, MAX_AT_ONCE)
    hidden, ally = form.toggle("hidden", "Hidden"), form.toggle("ally", "Ally")
    form.new_row()
    return count, hidden, ally


def _portrayed(entry: Foe, key: str) -> Action:
    return bestiary.Write(entry=entry.name, change=Portray(who=bestiary.ALONE, key=key))


class Bestiary(QWidget):
    pasted = Signal()
    """The GM wants the stat blocks on the clipboard."""

    def __init__(
        self, desk: Desk, more: Mapping[str, Callable[[], object]], print_encounter: Callable[[int], object]
    ) -> None:
        """`more` is a menu beneath the list."""
        super().__init__()
        self._desk = desk
        self.foes = FoeList(desk)
        shelf, self.entry = Box("panel", "Entries"), Box("panel", "Entry")
        paste = button("Paste stat blocks", self.pasted.emit, "", f"Or {key_names('Ctrl+V')}")
        buttons = row(paste, menu_button("Import or export", more))
        heading = row(Elided("BESTIARY", "caption"), STRETCH, button("+ Entry", self._new))
        column(heading, self.foes, buttons, on=shelf, margin=0.7).setStretch(1, 1)

        self.name, self.text, self.notice = Elided("", "figure"), QTextBrowser(openLinks=False), Notice()
        self.done = label("", "muted", wrap=True)
        self.text.setAccessibleName("Description")
        self.copies = FormView(_copies)
        self._remove = button("Remove", partial(self._write, remove=True))
        self.copies.trailing = [
            button("To the table", self._place, "primary", "Or Enter, or a double click"),
            button("To the encounter", self._prepare),
            BREAK,
            button("Edit…", self._edit),
            *([button("Attacks…", self._edit_attacks)] if self.foes.listing.attacks_form else []),
            button("Loot…", self._edit_loot),
            menu_button("Picture", {"Choose a picture…": self._choose_picture, "No picture": self._remove_picture}),
            button("Duplicate", partial(self._write, copy=True)),
            self._remove,
        ]
        self.copies.refresh()
        column(self.name, self.copies, self.notice, self.done, self.text, on=self.entry, margin=0.7).setStretch(4, 1)

        self.encounters = EncounterPanel(desk, print_encounter)
        side = column(self.encounters, scrolling(self.encounters.forecast))
        side.setStretch(0, 1)
        side.setStretch(1, 1)
        box = row(shelf, self.entry, side, on=self)
        for place, share in enumerate((10, 12, 10)):
            box.setStretch(place, share)
        for panel in (shelf, self.entry, self.encounters):
            panel.setMinimumWidth(1)
        self.setFocusProxy(self.foes)
        self.foes.pointed.connect(self._show)
        self.foes.chosen.connect(self._place)
        self.copies.submitted.connect(self._place)
        desk.changed.connect(self._saved)
        desk.restyled.connect(self._show)
        self.foes.search.installEventFilter(self)
        self.foes.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A name that is pasted into the search is searched for, and anything longer is imported."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.matches(PASTE):
            text = QApplication.clipboard().text().strip()
            if "\n" in text or (":" in text and any(map(str.isdigit, text))):
                self.pasted.emit()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(PASTE):
            self.pasted.emit()
        else:
            event.ignore()

    def _saved(self, change: Change) -> None:
        written = isinstance(change.action, bestiary.Write | bestiary.Keep | PlaceLoot)
        before = change.before.bestiary
        changed = (foe for who, foe in self._desk.table.bestiary.items() if before.get(who) is not foe)
        self.foes.refresh(next(changed, None) if written else None)
        self.notice.say()
        self.done.setText(" ".join(plain(line.text) for line in change.lines[:2]))
        self.done.setVisible(isinstance(change.action, bestiary.Place))

    def _show(self) -> None:
        foe, muted = self.foes.current, colors().muted
        self.copies.setHidden(foe is None)
        self.done.hide()
        self.name.setText(foe.name if foe else "")
        if not foe:
            self.text.setPlainText("No entry has all of those words.")
            return
        self._remove.setEnabled(bool(foe.id))
        facts = dotted(self.foes.listing.figures(foe).capitalize(), ", ".join(foe.tags))
        threats = (f"<b>{html(one.name)}</b> &nbsp;{html(one.figure)}" for one in self.foes.listing.threats(foe))
        page = f'<p style="color:{muted}">{html(facts)}</p><p>{"<br>".join(threats)}</p>'
        page += "".join(f"<p>{html(paragraph)}</p>" for paragraph in foe.text.splitlines())
        if foe.loot:
            page += f"<p><b>Loot</b> &nbsp;{html(loot.in_words(self._desk.table, foe.loot))}</p>"
        if foe.note:
            page += f"<p><b>GM's note</b> &nbsp;{html(foe.note)}</p>"
        if picture := self._desk.campaign.file.picture(foe.portrait):
            page += f'<p><img height="180" src="data:image;base64,{b64encode(picture).decode()}"></p>'
        self.text.setHtml(page)

    def _choose_picture(self) -> None:
        if foe := self.foes.current:
            foe_picture.choose(self._desk, self, partial(_portrayed, foe), self.notice)

    def _remove_picture(self) -> None:
        if (foe := self.foes.current) and foe.portrait:
            self._desk.do(_portrayed(foe, ""), self.notice)

    def _place(self) -> None:
        if (foe := self.foes.current) and self.copies.value:
            count, hidden, ally = self.copies.value
            if self._desk.do(bestiary.Place(entry=foe.name, count=count, hidden=hidden, ally=ally), self.notice):
                self.copies.reset()

    def _prepare(self) -> None:
        if self.foes.current and self.copies.value:
            self.encounters.add(self.foes.current, *self.copies.value)
            self.copies.reset()

    def _write(self, copy: bool = False, remove: bool = False) -> None:
        if foe := self.foes.current:
            self._desk.do(bestiary.Write(entry=foe.name, copy=copy, remove=remove), self.notice)

    def _ask(self, title: str, form: Callable[[Form], Action]) -> None:
        Popover(self._desk, self.entry, title, form, "Save", 34)

    def _new(self) -> None:
        self._ask("A new entry", lambda form: bestiary_forms.new_entry(form, self._desk.scene()))

    def _edit(self) -> None:
        if foe := self.foes.current:
            self._ask(foe.name, lambda form: bestiary_forms.edit_entry(form, self._desk.scene(), foe))

    def _edit_loot(self) -> None:
        if foe := self.foes.current:
            carrier, scene = PlaceLoot(entry=foe.name), self._desk.scene
            self._ask(f"{foe.name} · Loot", lambda form: loot_forms.place_loot(form, scene(), carrier, foe.loot))

    def _edit_attacks(self) -> None:
        foe, attacks_form = self.foes.current, self.foes.listing.attacks_form
        if foe and attacks_form:
            alone = bestiary.alone(self._desk.table, foe).get(bestiary.ALONE, Foe)
            self._ask(foe.name, lambda form: bestiary.Write(entry=foe.name, change=attacks_form(form, alone)))
