"""A card for what a link leads to: a foe's stat block, a character, an encounter, a table, a clock or a map."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QPushButton

from gmdesk.games.registry import plugin_of
from gmdesk.model.library_listing import BookEntry
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.foe_text import foe_html, in_order
from gmdesk.widgets.parts import Box, Notice, button, column, rich
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, space
from rules.campaign import bestiary, encounters
from rules.campaign.notebook import progress
from rules.campaign.notebook.drawing import Draw
from rules.core.maps import Map
from rules.core.notebook import Page, ProgressClock, RandomTable
from rules.core.table import Character, Encounter, Foe
from rules.shared.belongings import loot
from rules.words import counted, dotted, shortened

BRIEF = 220
"""Characters of a description, until its card is asked for by a click."""

Carded = Page | Foe | Character | Encounter | RandomTable | ProgressClock | Map


class Described(NamedTuple):
    """The same card is drawn beside a page, and in its place within one."""

    facts: str
    paragraphs: list[str]
    """HTML."""
    buttons: dict[str, Callable[[], object]]


def _aside(title: str, text: str) -> list[str]:
    return [f'<b style="color:{colors().accent_text}">{title}</b> &nbsp;{html(text)}'] if text else []


def _loot_and_note(state: NotebookState, carrier: Foe | Encounter) -> list[str]:
    return _aside("Loot", loot.in_words(state.desk.table, carrier.loot)) + _aside("GM's note", carrier.note)


def described(state: NotebookState, thing: Carded | BookEntry, notice: Notice, *, whole: bool = True) -> Described:
    """A card that is not `whole` cuts a long description short, and lists no items."""
    desk = state.desk
    match thing:
        case Page():
            return Described(thing.folder or "Page", [], {"Open": partial(state.open, thing)})
        case Foe():
            return _foe(state, thing, notice, whole)
        case Character():
            return _character(state, thing, whole)
        case Encounter():
            groups = encounters.told(encounters.prepared(desk.table, thing))
            start = {"Join the fight" if desk.table.fight else "Start": partial(state.start, thing, notice)}
            return Described(groups or "No foes yet", _loot_and_note(state, thing), {**start})
        case Map():
            facts = dotted("Map", counted(len(thing.rooms), "room"), "in play" if thing is desk.table.map else "")
            return Described(facts, [], {"Put in play": partial(state.put_in_play, thing, notice)})
        case ProgressClock():
            fill, empty = (partial(desk.do, progress.Progress(clock=thing.name, by=by), notice) for by in (1, -1))
            return Described(progress.standing(thing), [], {"Fill one": fill, "Empty one": empty})
        case RandomTable():
            draw = partial(desk.do, Draw(table=thing.name), notice)
            facts = dotted(thing.die, counted(len(thing.rows), "row"))
            return Described(facts, [], {"Draw": draw, "Open": partial(state.open, thing)})
    give = {f"{thing.button}…": partial(state.copy_from_library, thing, notice)} if thing.form else {}
    return Described(dotted(thing.kind, thing.facts or thing.figure), [html(thing.text)], {**give})


def _foe(state: NotebookState, foe: Foe, notice: Notice, whole: bool) -> Described:
    desk = state.desk
    listing = plugin_of(desk.game).foe_listing()
    threats = "<br>".join(f"<b>{html(one.name)}</b> &nbsp;{html(one.figure)}" for one in listing.threats(foe))
    text = foe_html(foe.text if whole else shortened(next(iter(in_order(foe.text)), ""), BRIEF))
    paragraphs = [threats, text, *_loot_and_note(state, foe)]
    place = partial(desk.do, bestiary.Place(entry=foe.name), notice)
    return Described(listing.figures(foe).capitalize(), paragraphs, {"To the table": place})


def _character(state: NotebookState, character: Character, whole: bool) -> Described:
    summary = state.desk.game.summary(state.desk.table, character)
    paragraphs = [dotted(*(f"{html(one.label)}&nbsp;<b>{one.value}</b>/{one.most}" for one in summary.meters))]
    if whole:
        carried = (f"<b>{html(item.name)}</b> &nbsp;{html(item.text)}" for item in character.items)
        paragraphs += ["<br>".join(carried), html(character.notes)]
    return Described(summary.subtitle, paragraphs + _aside("GM's note", character.note), {})


class LinkCard(Box):
    def __init__(self, state: NotebookState, thing: Carded, *, whole: bool) -> None:
        super().__init__("card", thing.name)
        self.thing, self.notice, self._buttons = thing, Notice(), Flow()
        facts, paragraphs, buttons = described(state, thing, self.notice, whole=whole)
        heading = f'<b>{html(thing.name)}</b><br><span style="color:{colors().muted}">{html(facts)}</span>'
        texts = map(rich, filter(None, [heading, *paragraphs]))
        self.box = column(*texts, self._buttons, self.notice, on=self, margin=0.6)
        self.box.setSpacing(space(0.3))
        for text, on_click in buttons.items():
            self.offer(text, on_click, "primary" if isinstance(thing, Encounter) else "")

    def offer(self, text: str, on_click: Callable[[], object], role: str = "") -> None:
        made = button(text, on_click, role)
        made.setAccessibleName(f"{text}: {self.thing.name}")
        self._buttons.set_parts([*self._buttons.findChildren(QPushButton), made])
