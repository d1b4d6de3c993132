"""What players see and what they may send: plain values, built from what is allowed (T14 to T16)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign.notebook.handouts import Handout
from rules.core.form import Choice, Field
from rules.core.log import Line
from rules.core.play import PlayersTable
from rules.core.summary import Meter, SheetEntry, SheetSection, Shortcut, Tag
from rules.core.table import (
    Character,
    Combatant,
    Condition,
    Fight,
    Foe,
    Headline,
    Item,
    Roll,
    Table,
    Told,
    TurnState,
    ZoneName,
)
from rules.dice.faces import Die
from rules.game import Game
from rules.shared import cards, clock, conditions, turns
from rules.shared.belongings import active, loot
from rules.shared.belongings.holders import STASH
from rules.views import player_pages, player_sheet
from rules.views.public_copy import ThisOne, public_copy
from rules.views.seen_map import Pointing, SeenMap
from rules.words import plain

_HEALTH = {"unhurt": 4, "hurt": 3, "badly hurt": 2, "defeated": 0, "fled": 4}


class Seen(Struct, frozen=True, kw_only=True):
    id: int
    """Every id that players are given or send is a public one."""
    name: str
    side: str
    out: bool
    absent: bool
    conditions: tuple[str, ...]
    tags: tuple[Tag, ...]
    active: tuple[SheetEntry, ...] = ()
    """The abilities that are active on this one, each with its time left and its text."""
    zone: int | None = None
    """None in a game that has no zones."""
    portrait: str = ""
    """The key of a picture."""
    pages: tuple[Choice, ...] = ()
    """What a player can do as this one just now."""
    looks: str = ""
    """A foe's or an ally's only. The rest is a character's."""
    subtitle: str = ""
    meters: tuple[Meter, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    news: tuple[Told, ...] = ()
    sections: tuple[SheetSection, ...] = ()
    """The sheet in words."""
    sheet: dict[str, Any] = {}
    """Its figures, by the keys of `show --json`."""


class Own(Struct, frozen=True, kw_only=True):
    """What goes to one character's phone alone."""

    sections: tuple[SheetSection, ...] = ()
    news: tuple[Told, ...] = ()
    notes: str = ""
    player_notes: str = ""
    handouts: tuple[Handout, ...] = ()


class SeenCard(Struct, frozen=True):
    id: int
    kind: str
    who: int
    prompt: str
    options: tuple[str, ...]


class SeenClock(Struct, frozen=True):
    name: str
    filled: int
    of: int


class Showing(Struct, frozen=True, kw_only=True):
    """How the GM has set the screen. It is no part of the campaign."""

    blank: bool = False
    locked: bool = False
    pointed: Pointing | None = None
    text: str = ""


class Invitation(Struct, frozen=True):
    """How to join with a phone."""

    picture: bytes
    """A QR code, as a PNG file."""
    text: str


class News(Struct, frozen=True, kw_only=True):
    """What has just happened."""

    text: str = ""
    """With the same marks as a line of the log."""
    detail: str = ""
    roll: Roll | None = None
    """Only if it is what the text tells of."""
    earlier: tuple[str, ...] = ()
    """The other recent lines, oldest first, without those that only pass the turn."""


class View(Struct, frozen=True, kw_only=True):
    game: str = ""
    clock: int = 0
    goal: str = ""
    fighting: bool = False
    round: int = 0
    turn: int | None = None
    turn_state: TurnState = "open"
    next: int | None = None
    order: tuple[int, ...] = ()
    combatants: tuple[Seen, ...] = ()
    cards: tuple[SeenCard, ...] = ()
    roll: Roll | None = None
    """The latest, however old."""
    headline: News = News()
    undone: str = ""
    """Says that the GM has undone something, so that the headline is an old one."""
    pictured: int | None = None
    """The foe or ally whose picture is on show: it has just come into sight, or has the turn."""
    zones: tuple[int, ...] = ()
    """Those to draw, with a free one at each end. None at all where nobody's place matters."""
    zone_names: tuple[ZoneName, ...] = ()
    distances: tuple[str, ...] = ()
    """The words for the same zone, the next, and so on. The last serves for all further ones."""
    map: SeenMap | None = None
    log: tuple[tuple[str, str], ...] = ()
    pages: tuple[Choice, ...] = ()
    """Those that every character has."""
    page: str = ""
    """The one that suits this turn."""
    showing: Showing = Showing()
    handouts: tuple[Handout, ...] = ()
    """The pages that are shown to everyone, the latest first."""
    progress: tuple[SeenClock, ...] = ()
    stash: dict[str, Any] = {}
    """By the keys of `show --json`."""

    @property
    def time(self) -> str:
        return clock.time_of_day(self.clock)

    @property
    def party(self) -> list[Seen]:
        return [one for one in self.combatants if one.side == "pc"]

    @property
    def allies(self) -> list[Seen]:
        """Those for whom any player may roll."""
        return [one for one in self.combatants if one.side == "ally" and one.pages]

    def find(self, who: int | None) -> Seen | None:
        return next((one for one in self.combatants if one.id == who), None)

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


class Offered(Struct, frozen=True):
    """One of a prompt's buttons."""

    label: str
    dice: tuple[Die, ...] = ()
    off: bool = False
    completes: bool = False
    """Whether it does what the picks are for, rather than something beside it."""
    for_good: bool = False


class Prompt(Struct, frozen=True, kw_only=True):
    """What a request would be, as far as it has been filled in."""

    fields: tuple[Field, ...] = ()
    buttons: tuple[Offered, ...] = ()
    stakes: str = ""
    conditions: str = ""
    """Those in plain sight that count on the roll."""
    warning: str = ""
    advice: str = ""
    confirm: bool = False
    """It would spend something for nothing, so ask before sending it."""
    refusal: str = ""


def _veiled(game: Game, table: Table, combatant: Combatant) -> Combatant:
    if isinstance(combatant, Foe):
        return _stand_in(game, tuple(table.switches.items()), ThisOne(combatant))
    return _public_character(game.public_fields, ThisOne(combatant))


@lru_cache(maxsize=200)
def _public_character(public_fields: tuple[str, ...], key: ThisOne) -> Character:
    """Remembered, as an action leaves most of the party as it was."""
    character = key.record
    assert isinstance(character, Character)
    known = replace(character, conditions=_shown_conditions(character), items=_identified(character.items))
    return public_copy(known, public_fields)


@lru_cache(maxsize=1000)
def _stand_in(game: Game, switches: tuple[tuple[str, str], ...], key: ThisOne) -> Foe:
    """Remembered, as an action leaves nearly all of a crowd as it was."""
    foe = key.record
    assert isinstance(foe, Foe)
    return replace(
        public_copy(game.veiled(Table(switches=dict(switches)), foe)),
        id=foe.id,
        public_id=foe.public_id,
        side=foe.side,
        state=foe.state,
        zone=foe.zone,
        portrait=foe.portrait,
        conditions=public_copy(_shown_conditions(foe)),
        health=_HEALTH[foe.looks],
        max_health=_HEALTH["unhurt"],
    )


def _shown_conditions(combatant: Combatant) -> tuple[Condition, ...]:
    return tuple(condition for condition in combatant.conditions if not condition.hidden)


def _identified(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(item for item in items if not item.unidentified)


def _public_roll(table: Table) -> Roll | None:
    roll = table.public_roll
    return public_copy(replace(roll, about=())) if roll and table.hidden_ids().isdisjoint(roll.about) else None


def _public_headline(table: Table) -> Headline | None:
    headline = table.headline
    return headline if headline and table.hidden_ids().isdisjoint(headline.about) else None


def _own_news(table: Table) -> dict[int, tuple[Told, ...]]:
    hidden = table.hidden_ids()
    return {
        who: tuple(replace(told, about=()) for told in lines if hidden.isdisjoint(told.about))
        for who, lines in table.own_news.items()
    }


def players_table(game: Game, table: Table) -> Table:
    """The table with every secret left out. Players' forms and previews run on it, so they have nothing to let slip."""
    combatants = {one.id: _veiled(game, table, one) for one in table.every(Combatant) if not one.hidden}
    fight = table.fight and Fight(
        places=table.fight.places,
        marker=table.fight.seen,
        seen=table.fight.seen,
        begun=table.fight.begun,
        acted=table.fight.acted,
        turn_state=table.fight.turn_state,
        minutes=table.fight.minutes,
        to_beat=table.fight.to_beat if game.shows_odds(table) else 0,
    )
    carried = {STASH: table.stash.items} | {one.id: one.items for one in table.every(Character)}
    known = PlayersTable(
        unidentified={who: len(items) - len(_identified(items)) for who, items in carried.items()},
        combatants=combatants,
        roster=tuple(combatants),
        fight=fight,
        cards=tuple(
            public_copy(card)
            for card in table.cards
            if card.subject in combatants and (not card.target or card.target in combatants)
        ),
        clock=table.clock,
        switches=table.switches,
        goals=public_copy(table.goals),
        progress=public_copy(tuple(clock for clock in table.progress if not clock.hidden)),
        currency=table.currency,
        zone_names=public_copy(table.zone_names),
        stash=public_copy(replace(table.stash, items=_identified(table.stash.items))),
        public_roll=_public_roll(table),
        headline=_public_headline(table),
        own_news=_own_news(table),
        taken_back=table.taken_back,
        next_id=table.next_id,
        next_public_id=table.next_public_id,
    )
    if not table.in_play:
        return known
    # Not at the top, as a campaign with no map in play loads no geometry.
    from rules.views import map_view

    return map_view.with_shown_map(known, table)


def _seen(game: Game, table: Table, one: Combatant) -> Seen:
    return Seen(
        id=one.public_id,
        name=one.name,
        side=one.side,
        out=one.out or one.absent,
        absent=one.absent,
        conditions=tuple(condition.label for condition in one.conditions),
        tags=tuple(Tag(conditions.described(condition, table.clock), "accent") for condition in one.conditions),
        active=active.at_hand(table, one),
        zone=one.zone if game.distances else None,
        portrait=one.portrait,
        pages=tuple(Choice(mode.id, mode.label) for mode in player_pages.offered_to(game, table, one)),
        looks=one.looks if isinstance(one, Foe) else "",
    )


def _seen_character(game: Game, table: Table, one: Character, with_sheet: bool) -> Seen:
    seen, summary = _seen(game, table, one), game.summary(table, one)
    absence = (Tag("absent"),) if one.absent else ()
    seen = replace(seen, tags=(*absence, *summary.tags, *seen.tags), subtitle=summary.subtitle, meters=summary.meters)
    seen = replace(seen, shortcuts=tuple(game.shortcuts(table, one)), news=table.own_news.get(one.id, ()))
    if not with_sheet:
        return seen
    figures = {"state": one.state, "absent": one.absent, "money": one.money, **game.report(table, one)}
    return replace(seen, sections=player_sheet.sections(game, table, one), sheet=figures)


def _card(game: Game, table: Table, card: cards.CardKind) -> SeenCard:
    options = dict.fromkeys(option.id for option in card.open_options(game, table))
    who = table.get(card.subject, Combatant).public_id
    return SeenCard(card.public_id, card.kind, who, plain(cards.prompt(table, card)), tuple(options))


def _news(table: Table, lines: Sequence[Line]) -> News:
    """An old campaign has no headline, and one about a foe that is hidden again is withdrawn. The log stands in."""
    events = [Headline(line.public, line.public_detail) for line in lines if line.kind != "turn"]
    headline = table.headline or (events[-1] if events else Headline(""))
    newest_first = [event.text for event in reversed(events)]
    untold = f"{headline.text} {headline.detail}"
    while newest_first and newest_first[0] in untold:
        untold = untold.replace(newest_first.pop(0), "", 1)
    if headline.text in untold and headline.text in newest_first:
        newest_first.remove(headline.text)
    roll = table.public_roll if headline.rolled else None
    return News(text=headline.text, detail=headline.detail, roll=roll, earlier=tuple(reversed(newest_first)))


def _pictured(table: Table) -> int | None:
    newcomer = table.combatants.get(table.headline.newcomer or 0) if table.headline else None
    return next((one.public_id for one in (newcomer, table.active) if isinstance(one, Foe) and one.portrait), None)


def _map(game: Game, table: Table) -> SeenMap | None:
    if not table.in_play:
        return None
    from rules.views import map_view

    return map_view.seen(game, table)


def _zones(game: Game, table: Table) -> tuple[int, ...]:
    if not (game.distances and (table.fight or table.standing_foes())):
        return ()
    taken = [one.zone for one in table.order() if one.state not in ("fled", "defeated")] or [0]
    taken += [one.number for one in table.zone_names if one.name]
    return tuple(range(min(taken) - 1, max(taken) + 2))


def with_lines(view: View, table: Table, lines: Sequence[Line]) -> View:
    """The view with the lines that players may read."""
    return replace(view, headline=_news(table, lines), log=tuple((line.public, line.public_detail) for line in lines))


def view(game: Game, table: Table, sheets: bool = True) -> View:
    """Of a players' table. Sheets are slow to write, so they can be left out."""
    party = [_seen_character(game, table, one, sheets) for one in table.every(Character)]
    coming = next(turns.following(table, table.fight.seen), None) if table.fight and table.round else None
    pages = [mode for mode in player_pages.every(game) if mode is not player_pages.DONE]
    usual = game.usual_page(table)
    if usual.gm_only:
        usual = next((mode for mode in pages if mode.on_foes_turn), usual)
    if usual.gm_only or not table.standing_foes():
        usual = next(mode for mode in pages if not mode.against_foe)
    return View(
        game=game.id,
        clock=table.clock,
        goal=next((goal.text for goal in table.goals if not goal.resolved), ""),
        fighting=table.fight is not None,
        round=table.round,
        turn=table.active.public_id if table.active else None,
        turn_state=table.fight.turn_state if table.fight else "open",
        next=coming[0].public_id if coming else None,
        order=tuple(one.public_id for one in table.order()) if table.round else (),
        combatants=(*party, *(_seen(game, table, one) for one in table.every(Foe))),
        cards=tuple(_card(game, table, card) for card in cards.waiting(table)),
        roll=table.public_roll,
        pictured=_pictured(table),
        zones=_zones(game, table),
        zone_names=tuple(one for one in table.zone_names if one.name) if _zones(game, table) else (),
        distances=game.distances,
        map=_map(game, table),
        pages=tuple(Choice(mode.id, mode.label) for mode in pages),
        page=usual.id,
        progress=tuple(SeenClock(one.name, one.filled, one.of) for one in table.progress),
        stash=loot.report(table.stash),
    )
