"""A foe of the bestiary: read it, change it, and send it to the table or into an encounter."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QTextBrowser, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.model.campaign import Change
from gmdesk.panels import foe_picture
from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.foe_text import foe_html
from gmdesk.widgets.parts import Notice, button, column, label, menu_button
from gmdesk.widgets.text import html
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


def _copies(form: Form) -> tuple[int, bool, bool]:
    count = form.number("count", "Copies", 1, 1, MAX_AT_ONCE)
    hidden, ally = form.toggle("hidden", "Hidden"), form.toggle("ally", "Ally")
    form.new_row()
    return count, hidden, ally


def _portrayed(entry: Foe, key: str) -> Action:
    return bestiary.Write(entry=entry.name, change=Portray(who=bestiary.ALONE, key=key))


class FoeView(QWidget):
    def __init__(self, desk: Desk, prepare: Callable[[Foe, int, bool, bool], object]) -> None:
        """`prepare` adds so many to the encounter, hidden or not, as allies or not."""
        super().__init__()
        self._desk, self._prepare, self._listing = desk, prepare, plugin_of(desk.game).foe_listing()
        self._foe = Foe(name="", health=0, max_health=0)
        self.text, self.notice, self.done = QTextBrowser(openLinks=False), Notice(), label("", "muted", wrap=True)
        self.text.setAccessibleName("Description")
        more: dict[str, Callable[[], object]] = {"Attacks…": self._edit_attacks} if self._listing.attacks_form else {}
        more |= {
            "Loot…": self._edit_loot,
            "Choose a picture…": lambda: foe_picture.choose(desk, self, partial(_portrayed, self._foe), self.notice),
            "No picture": lambda: desk.do(_portrayed(self._foe, ""), self.notice),
            "Duplicate": lambda: desk.do(bestiary.Write(entry=self._foe.name, copy=True), self.notice),
            "Remove": lambda: desk.do(bestiary.Write(entry=self._foe.name, remove=True), self.notice),
        }
        self.copies = FormView(_copies)
        self.copies.trailing = [
            button("To the table", self.place, "primary", "Or Enter, or a double click"),
            button("To the encounter", self._add_to_encounter),
            button("Edit…", self._edit),
            menu_button("⋯", more, hint="More for this foe"),
        ]
        self.copies.refresh()
        self.copies.submitted.connect(self.place)
        column(self.copies, self.notice, self.done, self.text, on=self).setStretch(3, 1)
        desk.changed.connect(self._saved)

    def _saved(self, change: Change) -> None:
        self.notice.say()
        self.done.setText(" ".join(plain(line.text) for line in change.lines[:2]))
        self.done.setVisible(isinstance(change.action, bestiary.Place))

    def show_foe(self, foe: Foe) -> None:
        if foe.name != self._foe.name:
            self.done.hide()
            self.notice.say()
        self._foe = foe
        facts = dotted(self._listing.figures(foe).capitalize(), ", ".join(foe.tags))
        threats = (f"<b>{html(one.name)}</b> &nbsp;{html(one.figure)}" for one in self._listing.threats(foe))
        page = f'<p style="color:{colors().muted}">{html(facts)}</p><p>{"<br>".join(threats)}</p>'
        page += foe_html(foe.text)
        if foe.loot:
            page += f"<p><b>Loot</b> &nbsp;{html(loot.in_words(self._desk.table, foe.loot))}</p>"
        if foe.note:
            page += f"<p><b>GM's note</b> &nbsp;{html(foe.note)}</p>"
        if picture := self._desk.campaign.file.picture(foe.portrait):
            page += f'<p><img height="180" src="data:image;base64,{b64encode(picture).decode()}"></p>'
        self.text.setHtml(page)

    def place(self) -> None:
        if self.copies.value:
            count, hidden, ally = self.copies.value
            if self._desk.do(bestiary.Place(entry=self._foe.name, count=count, hidden=hidden, ally=ally), self.notice):
                self.copies.reset()

    def _add_to_encounter(self) -> None:
        if self.copies.value:
            self._prepare(self._foe, *self.copies.value)
            self.copies.reset()

    def _ask(self, title: str, form: Callable[[Form], Action]) -> None:
        Popover(self._desk, self, title, form, "Save", 34)

    def _edit(self) -> None:
        foe = self._foe
        self._ask(foe.name, lambda form: bestiary_forms.edit_entry(form, self._desk.scene(), foe))

    def _edit_loot(self) -> None:
        foe, scene = self._foe, self._desk.scene
        carrier = PlaceLoot(entry=foe.name)
        self._ask(f"{foe.name} · Loot", lambda form: loot_forms.place_loot(form, scene(), carrier, foe.loot))

    def _edit_attacks(self) -> None:
        foe, attacks_form = self._foe, self._listing.attacks_form
        assert attacks_form
        alone = bestiary.alone(self._desk.table, foe).get(bestiary.ALONE, Foe)
        self._ask(foe.name, lambda form: bestiary.Write(entry=foe.name, change=attacks_form(form, alone)))
