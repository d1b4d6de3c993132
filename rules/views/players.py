"""What players see and what they may send: plain values, built from what is allowed (T14 to T16)."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.core.form import Choice, Field
from rules.core.log import Line
from rules.core.summary import Meter, Tag
from rules.core.table import Character, Combatant, Fight, Foe, Roll, Table
from rules.dice.faces import Die
from rules.game import Game
from rules.shared import cards, clock, conditions, turns
from rules.words import plain

_HEALTH = {"unhurt": 4, "hurt": 3, "badly hurt": 2, "defeated": 0, "fled": 4}


class Seen(Struct, frozen=True, kw_only=True):
    id: int
    """Every id that players are given or send is a public one."""
    name: str
    side: str
    out: bool
    conditions: tuple[str, ...]
    tags: tuple[Tag, ...]
    zone: int | None = None
    """None in a game that has no zones."""
    looks: str = ""
    """A foe's or an ally's only. The rest is a character's."""
    meters: tuple[Meter, ...] = ()
    portrait: str = ""
    sheet: dict[str, Any] = {}


class SeenCard(Struct, frozen=True):
    id: int
    kind: str
    who: int
    prompt: str
    options: tuple[str, ...]


class Showing(Struct, frozen=True, kw_only=True):
    """How the GM has set the screen. It is no part of the campaign."""

    blank: bool = False
    locked: bool = False
    text: str = ""
    picture: str = ""


class View(Struct, frozen=True, kw_only=True):
    game: str = ""
    clock: int = 0
    goal: str = ""
    fighting: bool = False
    round: int = 0
    turn: int | None = None
    next: int | None = None
    order: tuple[int, ...] = ()
    combatants: tuple[Seen, ...] = ()
    cards: tuple[SeenCard, ...] = ()
    roll: Roll | None = None
    log: tuple[tuple[str, str], ...] = ()
    pages: tuple[Choice, ...] = ()
    page: str = ""
    """The one that suits this turn."""
    showing: Showing = Showing()

    @property
    def time(self) -> str:
        return clock.time_of_day(self.clock)

    @property
    def party(self) -> list[Seen]:
        return [one for one in self.combatants if one.side == "pc"]

    def name_of(self, who: int | None) -> str | None:
        return next((one.name for one in self.combatants if one.id == who), None)


class Request(Struct, frozen=True, kw_only=True):
    """All that a player can say. It names a page or a card and its picks, never an action."""

    who: int
    page: str = ""
    card: int | None = None
    picks: dict[str, str] = {}
    button: int = 0
    faces: str = ""


class Prompt(Struct, frozen=True, kw_only=True):
    """What a request would be, as far as it has been filled in."""

    fields: tuple[Field, ...] = ()
    buttons: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()
    stakes: str = ""
    advice: str = ""
    confirm: bool = False
    """It would spend something for nothing, so ask before sending it."""
    refusal: str = ""


def _veiled(game: Game, table: Table, combatant: Combatant) -> Combatant:
    shown = tuple(condition for condition in combatant.conditions if not condition.hidden)
    if isinstance(combatant, Foe):
        health = _HEALTH[combatant.looks]
        stand_in = game.veiled(table, combatant)
        return replace(
            stand_in,
            id=combatant.id,
            public_id=combatant.public_id,
            side=combatant.side,
            state=combatant.state,
            zone=combatant.zone,
            conditions=shown,
            health=health,
            max_health=_HEALTH["unhurt"],
        )
    assert isinstance(combatant, Character)
    return replace(
        combatant, note="", conditions=shown, items=tuple(one for one in combatant.items if not one.unidentified)
    )


def _public_roll(table: Table) -> Roll | None:
    roll = table.public_roll
    return replace(roll, about=()) if roll and table.hidden_ids().isdisjoint(roll.about) else None


def players_table(game: Game, table: Table) -> Table:
    """The table with every secret left out. Players' forms and previews run on it, so they have nothing to let slip."""
    combatants = {one.id: _veiled(game, table, one) for one in table.every(Combatant) if not one.hidden}
    fight = table.fight and Fight(
        places=table.fight.places,
        marker=table.fight.seen,
        seen=table.fight.seen,
        begun=table.fight.begun,
        acted=table.fight.acted,
        minutes=table.fight.minutes,
        to_beat=table.fight.to_beat if game.shows_odds(table) else 0,
    )
    return Table(
        combatants=combatants,
        roster=tuple(combatants),
        fight=fight,
        cards=tuple(card for card in table.cards if card.who and (not card.target or card.target in combatants)),
        clock=table.clock,
        switches=table.switches,
        goals=table.goals,
        public_roll=_public_roll(table),
        next_id=table.next_id,
        next_public_id=table.next_public_id,
    )


def _seen(game: Game, table: Table, one: Combatant) -> Seen:
    marks = tuple(Tag(conditions.described(condition, table.clock), "accent") for condition in one.conditions)
    labels = tuple(condition.label for condition in one.conditions)
    seen = Seen(
        id=one.public_id, name=one.name, side=one.side, out=one.out or one.absent, conditions=labels, tags=marks
    )
    if game.distances:
        seen = replace(seen, zone=one.zone)
    if isinstance(one, Foe):
        return replace(seen, looks=one.looks)
    assert isinstance(one, Character)
    summary = game.summary(table, one)
    absence = (Tag("absent"),) if one.absent else ()
    return replace(
        seen,
        tags=(*absence, *summary.tags, *marks),
        meters=summary.meters,
        portrait=one.portrait,
        sheet={"state": one.state, "absent": one.absent, **game.report(table, one)},
    )


def _card(game: Game, table: Table, card: cards.CardKind) -> SeenCard:
    options = dict.fromkeys(option.id for option in card.open_options(game, table))
    who = table.get(card.who, Character).public_id
    return SeenCard(card.public_id, card.kind, who, plain(cards.prompt(table, card)), tuple(options))


def view(game: Game, table: Table, lines: Iterable[Line]) -> View:
    """Of a players' table, and the lines that they may read."""
    coming = next(turns.following(table, table.fight.seen), None) if table.fight and table.round else None
    pages = game.player_pages
    usual = game.usual_page(table)
    if usual.gm_only or not table.standing_foes():
        usual = next(mode for mode in pages if not mode.against_foe)
    return View(
        game=game.id,
        clock=table.clock,
        goal=next((goal.text for goal in table.goals if not goal.resolved), ""),
        fighting=table.fight is not None,
        round=table.round,
        turn=table.active.public_id if table.active else None,
        next=coming[0].public_id if coming else None,
        order=tuple(one.public_id for one in table.order()) if table.round else (),
        combatants=tuple(_seen(game, table, one) for one in (*table.every(Character), *table.every(Foe))),
        cards=tuple(_card(game, table, card) for card in cards.waiting(table)),
        roll=table.public_roll,
        log=tuple((line.public, line.public_detail) for line in lines),
        pages=tuple(Choice(mode.id, mode.label) for mode in pages),
        page=usual.id,
    )
