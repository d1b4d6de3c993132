"""One action in progress, and what it may ask of the game. Each needs the other, so they share a module."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec.structs import replace

from rules.core.facts import Fact, changes
from rules.core.item_rules import ItemRules
from rules.core.log import Amount, Line, LineKind, Wording
from rules.core.notebook import RandomTable
from rules.core.summary import Edit, Meter, Share, Summary, UsualCondition
from rules.core.switch import Switch
from rules.core.table import C, Card, Character, Combatant, Condition, Foe, Roll, Table
from rules.dice.faces import Dice
from rules.text import secrets
from rules.words import mentioned, mentions_someone_hidden, spaced, without_ids


class PlayersTable(Table, frozen=True):
    """The table with its secrets taken out, where foes are stand-ins."""

    unidentified: dict[int, int] = {}
    """How many such items each character carries, and the stash holds. The log has told them that much."""


def unidentified_count(table: Table, holder: int) -> int:
    """How many of a holder's items this table leaves out."""
    return table.unidentified.get(holder, 0) if isinstance(table, PlayersTable) else 0


class Play:
    __slots__ = (
        "amounts",
        "before",
        "dice",
        "game",
        "lines",
        "logged",
        "odds",
        "public_rolls",
        "rolls",
        "table",
        "touched",
    )

    watched = True
    """False in a forecast, where a rule need not put its result into words."""

    def __init__(self, game: "GameRules", table: Table, dice: Dice) -> None:
        self.game = game
        self.before = table
        self.table = table
        self.logged = table
        """As it was at the last line."""
        self.touched: set[int] = set()
        """The combatants that have been stored since then."""
        self.dice = dice
        self.lines: list[Line] = []
        self.rolls: list[Roll] = []
        self.odds: Callable[[], tuple[Share, ...]] | None = None
        """Of its first roll, for a preview. A roll that keeps one die by `Dice.keep_one` need not give them."""
        self.public_rolls: dict[int, Roll] = {}
        """By the place of the line that tells of each."""
        self.amounts: list[Amount] = []
        """Those that no line has told of yet."""

    def switch(self, name: str) -> str:
        return self.game.switch(self.table, name)

    def change(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def change_fight(self, **fields: Any) -> None:
        assert self.table.fight
        self.table = replace(self.table, fight=replace(self.table.fight, **fields))

    def put(self, combatant: C, **fields: Any) -> C:
        """Store a combatant with these fields changed, and return what was stored."""
        combatant = replace(combatant, **fields)
        combatants = self.table.combatants.copy()
        combatants[combatant.id] = combatant
        self.table = replace(self.table, combatants=combatants)
        self.touched.add(combatant.id)
        return combatant

    def new_id(self) -> int:
        number = self.table.next_id
        self.table = replace(self.table, next_id=number + 1)
        return number

    def leave(self, card: Card) -> None:
        card = replace(card, id=self.new_id())
        self.table = replace(self.table, cards=(*self.table.cards, card))

    def withdraw(self, *cards: int) -> None:
        self.change(cards=tuple(card for card in self.table.cards if card.id not in cards))

    def record(self, amount: Amount) -> None:
        """Note a wound, a healing or a condition for the next line, so that it can be taken back (T20)."""
        if self.watched and (amount.points or amount.condition):
            self.amounts.append(amount)

    def amend_last_line(self, **fields: Any) -> None:
        if self.lines:
            self.lines[-1] = replace(self.lines[-1], **fields)

    def add_fact(self, fact: Fact) -> None:
        """Say what the line just written means, for the recap."""
        if self.lines:
            self.amend_last_line(facts=(*self.lines[-1].facts, fact))

    def confide(self, text: str, detail: str = "", kind: LineKind = "event") -> None:
        """Log a line for the GM alone."""
        self._write(Wording(text, detail), None, kind)

    def announce(self, text: str, detail: str = "", *, public: Wording | None = None, kind: LineKind = "event") -> None:
        """Log a line that players read too: as it is, or in the `public` wording."""
        self._write(Wording(text, detail), public or Wording(text, detail), kind)

    def log(self, text: str, detail: str = "", *, secret: bool, kind: LineKind = "event") -> None:
        self._write(Wording(text, detail), None if secret else Wording(text, detail), kind)

    def _write(self, gm: Wording, players: Wording | None, kind: LineKind) -> None:
        if not self.watched:
            return
        if players is None or mentions_someone_hidden(players.text):
            players = Wording("")
        line = Line(
            text=without_ids(gm.text),
            detail=gm.detail,
            public=secrets.line_for_players(without_ids(players.text)),
            public_detail=secrets.line_for_players(players.detail),
            kind=kind,
            faces=self.dice.unlogged(),
            typed=self.dice.typed,
            about=mentioned(players.text),
            amounts=tuple(self.amounts),
            facts=tuple(changes(self.logged, self.table, self.touched, mentioned(gm.text), self.before.cards)),
        )
        self.logged = self.table
        self.touched.clear()
        self.amounts.clear()
        self.lines.append(line)

    def show(self, roll: Roll, public_detail: str | None, *, test: bool = True, secret_total: bool = False) -> None:
        """Put a roll on display; players see it unless `public_detail` is None. A `test` becomes the last roll."""
        if not self.watched:
            return
        self.rolls.append(roll)
        table = self.table
        public = table.public_roll
        if public_detail is not None:
            serial = public.serial + 1 if public else 1
            public = replace(roll, detail=public_detail, margin=None, stakes="", conditions="", serial=serial)
            if secret_total:
                public = replace(public, total=0)
            self.public_rolls[len(self.lines)] = public
        self.table = replace(table, last_roll=roll if test else table.last_roll, public_roll=public)


class UnwatchedPlay(Play):
    """The same rules with nothing logged or shown, so that thousands of fights can be played."""

    __slots__ = ()

    watched = False


class GameRules(ABC):
    """What the shared rules ask of a game. `rules.game.Game` adds what the screens ask."""

    id: ClassVar[str]
    title: str
    character: ClassVar[type[Character]]
    foe: ClassVar[type[Foe]] = Foe
    switches: ClassVar[Mapping[str, Switch]] = {}
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    supplies: ClassVar[Mapping[str, str]] = {}
    """What characters carry by the piece and can hand over, each with the field that counts it."""
    distances: ClassVar[tuple[str, ...]] = ()
    """The words for how far off a foe arrives, in a game that has zones."""
    stock: Callable[[], Sequence[Foe]] = tuple
    """The foes that come with it. They are read from a file, and only when wanted."""
    stock_tables: Callable[[], Sequence[RandomTable]] = tuple
    """Likewise its random tables."""

    @property
    def items(self) -> ItemRules:
        return ItemRules({"gear": ("uses",)})

    def switch(self, table: Table, name: str) -> str:
        return table.switches.get(name) or self.switches[name].default

    def in_force(self, table: Table) -> dict[str, str]:
        return self._defaults | table.switches

    @cached_property
    def _defaults(self) -> dict[str, str]:
        return {name: switch.default for name, switch in self.switches.items()}

    def start(self, play: Play) -> int | None:
        """Leave the initiative cards, and return the total that goes before the foes (None if nothing is rolled)."""
        return None

    def settle(self, play: Play) -> None:
        """Runs after every action."""

    def pass_time(self, play: Play) -> None:
        """Runs whenever the clock has moved."""

    def pass_midnight(self, play: Play) -> None:
        """Runs when the clock has moved on into another day."""

    def arrive(self, play: Play, who: int, distance: str) -> None:
        """Runs when a foe or ally has been put on the table, with one of `distances` or none."""

    def end_fight(self, play: Play) -> None:
        """Runs when a fight has ended."""

    def is_down(self, character: Combatant) -> bool:
        """Whether a character has fallen, though they may still take turns. It goes by their state alone."""
        return character.out

    def can_act(self, character: Combatant) -> bool:
        return not self.is_down(character)

    def usual_conditions(self, table: Table, bearer: Combatant) -> list[UsualCondition]:
        return []

    def costs_every_turn(self, table: Table, condition: Condition) -> bool:
        return bool(condition.skips)

    @abstractmethod
    def suffer(self, play: Play, who: int, damage: int, cause: str) -> None:
        """Deal a condition's damage to a character, past armor, and log it."""

    @abstractmethod
    def give_back(self, play: Play, amount: Amount) -> str:
        """Reverse a character's wound or healing within today's limits, and say what changed."""

    def resolve_goal(self, play: Play) -> None:
        """Runs when the party has resolved a goal."""

    def recount(self, play: Play, who: int) -> None:
        """Store what follows from a character's numbers, items and conditions under the switches in force."""

    def edits(self, table: Table, combatant: Combatant) -> list[Edit]:
        """The game's own fields that `set` takes, with their present values. By default, every number that it adds."""
        values = {key: getattr(combatant, key) for key in combatant.__struct_fields__}
        own = [key for key, value in values.items() if type(value) is int and key not in Character.__struct_fields__]
        return [Edit(key, spaced(key).capitalize(), values[key]) for key in own]

    def edit(self, play: Play, who: int, values: dict[str, Any]) -> None:
        """Store checked values for some of those fields."""
        edited = play.put(play.table.combatants[who], **values)
        if isinstance(edited, Foe):
            play.put(edited, state=edited.state_at(edited.health))

    def summary(self, table: Table, combatant: Combatant) -> Summary:
        if isinstance(combatant, Foe):
            return self.foe_summary(table, combatant)
        assert isinstance(combatant, Character)
        return self.character_summary(table, combatant)

    @abstractmethod
    def character_summary(self, table: Table, character: Character) -> Summary: ...

    def foe_summary(self, table: Table, foe: Foe) -> Summary:
        return Summary(meters=(Meter("health", "Health", foe.health, foe.max_health),))

    def new_foe(self, name: str, typed: Mapping[str, str]) -> Foe:
        """A foe with the figures that follow from these fields of `set`."""
        return self.foe(name=name, health=1, max_health=1)
