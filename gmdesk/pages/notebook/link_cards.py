"""A card for what a link leads to: a foe's stat block, a character, an encounter with its forecast, or a table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import Box, Notice, button, column, rich
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, space
from rules.campaign import bestiary, encounters
from rules.campaign.notebook.random_tables import Draw
from rules.core.notebook import RandomTable
from rules.core.table import Character, Encounter, Foe
from rules.shared.belongings import loot
from rules.words import counted, dotted, shortened

BRIEF = 220
"""Characters of a description, until its card is asked for by a click."""

Carded = Foe | Character | Encounter | RandomTable


def _heading(name: str, facts: str) -> QLabel:
    return rich(f'<b>{html(name)}</b><br><span style="color:{colors().muted}">{html(facts)}</span>')


def _aside(title: str, text: str) -> list[QWidget]:
    return [rich(f'<b style="color:{colors().accent_text}">{title}</b> &nbsp;{html(text)}')] if text else []


class LinkCard(Box):
    def __init__(self, state: NotebookState, thing: Carded, *, whole: bool) -> None:
        """A card that is not `whole` cuts a long description short, and lists no items."""
        super().__init__("card", thing.name)
        self._state, self._desk, self._whole = state, state.desk, whole
        self.thing, self.notice = thing, Notice()
        self._buttons = Flow()
        self.box = column(*self._parts(thing), self._buttons, self.notice, on=self, margin=0.6)
        self.box.setSpacing(space(0.3))

    def _parts(self, thing: Carded) -> list[QWidget]:
        match thing:
            case Foe():
                return self._foe(thing)
            case Character():
                return self._character(thing)
            case Encounter():
                return self._encounter(thing)
        draw = partial(self._desk.do, Draw(table=thing.name), self.notice)
        self._buttons.set_parts([self._button("Draw", draw), self._button("Open", partial(self._state.open, thing))])
        return [_heading(thing.name, dotted(thing.die, counted(len(thing.rows), "row")))]

    def _button(self, text: str, on_click: Callable[[], object], role: str = "") -> QPushButton:
        made = button(text, on_click, role)
        made.setAccessibleName(f"{text}: {self.thing.name}")
        return made

    def _foe(self, foe: Foe) -> list[QWidget]:
        listing = plugin_of(self._desk.game).foe_listing()
        parts: list[QWidget] = [_heading(foe.name, listing.figures(foe).capitalize())]
        if threats := [f"<b>{html(one.name)}</b> &nbsp;{html(one.figure)}" for one in listing.threats(foe)]:
            parts.append(rich("<br>".join(threats)))
        if foe.text:
            parts.append(rich(html(foe.text if self._whole else shortened(foe.text, BRIEF))))
        if foe.id not in self._desk.table.combatants:
            place = partial(self._desk.do, bestiary.Place(entry=foe.name), self.notice)
            self._buttons.set_parts([self._button("To the table", place)])
        return parts + self._loot_and_note(foe)

    def _character(self, character: Character) -> list[QWidget]:
        summary = self._desk.game.summary(self._desk.table, character)
        meters = (f"{html(meter.label)}&nbsp;<b>{meter.value}</b>/{meter.most}" for meter in summary.meters)
        parts: list[QWidget] = [_heading(character.name, summary.subtitle), rich(dotted(*meters))]
        if self._whole:
            carried = (f"<b>{html(item.name)}</b> &nbsp;{html(item.text)}" for item in character.items)
            parts += [rich(text) for text in ("<br>".join(carried), html(character.notes)) if text]
        return parts + _aside("GM's note", character.note)

    def _encounter(self, encounter: Encounter) -> list[QWidget]:
        table = self._desk.table
        start = partial(self._state.start, encounter, self.notice)
        self._buttons.set_parts([self._button("Join the fight" if table.fight else "Start", start, "primary")])
        groups = encounters.told(encounters.prepared(table, encounter))
        return [_heading(encounter.name, groups or "No foes yet"), *self._loot_and_note(encounter)]

    def _loot_and_note(self, carrier: Foe | Encounter) -> list[QWidget]:
        return _aside("Loot", loot.in_words(self._desk.table, carrier.loot)) + _aside("GM's note", carrier.note)

    def offer(self, text: str, on_click: Callable[[], object]) -> None:
        self._buttons.set_parts([*self._buttons.findChildren(QPushButton), self._button(text, on_click)])
