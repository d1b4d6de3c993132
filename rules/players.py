"""What players see and what they may send: plain values, built from what is allowed (T14 to T16)."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import cards, clock, conditions, turns
from rules.forms import Choice, Field
from rules.free_roll import FREE_ROLL
from rules.game import Game
from rules.play import Line
from rules.summary import Meter, Tag
from rules.table import Card, Character, Combatant, Die, Fight, Foe, Roll, Table
from rules.words import plain, spans

_HEALTH = {"unhurt": 4, "hurt": 3, "badly hurt": 2, "defeated": 0}


class Seen(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    out: bool
    conditions: tuple[str, ...]
    tags: tuple[Tag, ...]
    looks: str = ""
    """A foe's only. The rest is a character's."""
    meters: tuple[Meter, ...] = ()
    portrait: str = ""
    target: str = ""
    sheet: dict[str, Any] = {}


class SeenCard(Struct, frozen=True):
    kind: str
    who: str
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
    turn: str | None = None
    next: str | None = None
    order: tuple[str, ...] = ()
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
        return [one for one in self.combatants if one.side == Character.side]


class Request(Struct, frozen=True, kw_only=True):
    """All that a player can say. It names a page or a card and its picks, never an action."""

    who: str
    page: str = ""
    card: int | None = None
    """Its place among the view's cards."""
    picks: dict[str, str] = {}
    button: int = 0
    faces: str = ""


class Prompt(Struct, frozen=True, kw_only=True):
    """What a request would be, as far as it has been filled in."""

    fields: tuple[Field, ...] = ()
    buttons: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()
    stakes: str = ""
    refusal: str = ""


def _veiled(game: Game, table: Table, combatant: Combatant) -> Combatant:
    shown = tuple(condition for condition in combatant.conditions if not condition.hidden)
    if isinstance(combatant, Foe):
        health = _HEALTH[combatant.looks]
        stand_in = game.veiled(table, combatant)
        return replace(stand_in, id=combatant.id, state=combatant.state, conditions=shown, health=health, max_health=4)
    assert isinstance(combatant, Character)
    return replace(
        combatant, note="", conditions=shown, items=tuple(one for one in combatant.items if not one.unidentified)
    )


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
        public_roll=table.public_roll,
        next_id=table.next_id,
    )


def _seen(game: Game, table: Table, one: Combatant) -> Seen:
    marks = tuple(Tag(conditions.described(condition, table.clock), "accent") for condition in one.conditions)
    labels = tuple(condition.label for condition in one.conditions)
    seen = Seen(name=one.name, side=one.side, out=one.out or one.absent, conditions=labels, tags=marks)
    if isinstance(one, Foe):
        return replace(seen, looks=one.looks)
    assert isinstance(one, Character)
    summary, target = game.summary(table, one), table.combatants.get(one.last_target or 0)
    return replace(
        seen,
        tags=(*[Tag("absent")] * one.absent, *summary.tags, *marks),
        meters=summary.meters,
        portrait=one.portrait,
        target=target.name if target else "",
        sheet={"state": one.state, "absent": one.absent, **game.report(table, one)},
    )


def _card(game: Game, table: Table, card: Card) -> SeenCard:
    options = dict.fromkeys(option.id for option in game.cards[card.kind].options(game, table, card))
    return SeenCard(card.kind, table.get(card.who, Character).name, plain(cards.prompt(table, card)), tuple(options))


def view(game: Game, table: Table, lines: Iterable[Line], withdrawn: set[str]) -> View:
    """Of a players' table. What was said of the foes who have since been `withdrawn` from sight is left out too."""
    coming = next(turns.following(table, table.fight.seen), None) if table.fight and table.round else None
    roll = table.public_roll
    pages = [mode for mode in (*game.modes, FREE_ROLL) if not mode.gm_only]
    usual = game.modes[isinstance(table.active, Foe)]
    if usual.gm_only or not any(not foe.out for foe in table.every(Foe)):
        usual = next(mode for mode in pages if not mode.against_foe)
    return View(
        game=game.id,
        clock=table.clock,
        goal=next((goal.text for goal in table.goals if not goal.resolved), ""),
        fighting=table.fight is not None,
        round=table.round,
        turn=table.active.name if table.active else None,
        next=coming[0].name if coming else None,
        order=tuple(one.name for one in table.order()) if table.round else (),
        combatants=tuple(_seen(game, table, one) for one in (*table.every(Character), *table.every(Foe))),
        cards=tuple(_card(game, table, card) for card in table.cards),
        roll=None if roll and any(roll.title.endswith(f" {name}") for name in withdrawn) else roll,
        log=tuple(
            (line.public, line.public_detail)
            for line in lines
            if not (withdrawn and any(text in withdrawn for text, tone in spans(line.public) if tone == "name"))
        ),
        pages=tuple(Choice(mode.id, mode.label) for mode in pages),
        page=usual.id,
    )
