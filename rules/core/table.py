"""The records of a campaign: immutable values with stable ids. Their fields are the save format."""

from typing import Literal, TypeVar, get_args

from msgspec import Struct

from rules.core.effects import Effect, Standing
from rules.core.maps import Area, InPlay, Map, Point
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.dice.faces import Die
from rules.refusal import Refusal
from rules.text import secrets
from rules.words import Tone, mention

ItemKind = Literal["gear", "weapon", "armor", "shield", "cypher", "artifact"]
Reach = Literal["melee", "ranged", "finesse", "bow"]
Side = Literal["pc", "ally", "foe"]
TurnState = Literal["open", "acted", "ended"]
Range = Literal["short", "long"]
Size = Literal["light", "medium", "heavy"]

COINS = "coins"
_OUT = frozenset({"defeated", "fled", "unconscious", "dead"})
"""The states of those who take no turns (T9)."""


class Condition(Struct, frozen=True, kw_only=True):
    id: int = 0
    """Tells it from an earlier or later one with the same label, when a line is taken back."""
    label: str
    hidden: bool = False
    rounds: int | None = None
    place: int | None = None
    """Whose place in the order it counts from (T12); None is the top of the round."""
    counted: int = 1
    """The last round in which it was set or counted."""
    ends_at: int | None = None
    effects: tuple[Effect, ...] = ()
    once: bool = False
    """The first roll that it changes uses it up."""
    loses_turn: bool = False
    """It costs the bearer's next turn, and ends with that."""
    rolls: int | None = None
    """Added to the bearer's rolls, in place of what its label does (T19)."""
    damage: int = 0
    """Past armor, whenever the bearer's turn begins."""
    skips: bool | None = None
    """Whether it costs the bearer every turn, in place of what its label says."""
    pins: bool = False
    by_label: bool = False
    """Whether a label that the game knows works by itself. Those from before format 2 do not."""
    ability: bool = False
    """It is an ability or an item that is kept active."""
    text: str = ""
    standing: Standing | None = None
    """Both are copied from that, which may have been used up since."""

    @property
    def source(self) -> str:
        """Its name in a roll's arithmetic, which players read."""
        return "circumstance" if self.hidden else self.label


class Item(Struct, frozen=True, kw_only=True):
    name: str
    kind: ItemKind = "gear"
    text: str = ""
    reach: Reach = "melee"
    range: Range = "long"
    """How far it reaches, if it is ranged."""
    size: Size = "medium"
    damage: int | None = None
    """In place of the size's."""
    bonus: int = 0
    pierces: int = 0
    """The points of armor that its hits ignore."""
    armor: int = 1
    slows: int | None = None
    """The surcharge on Speed effort, in place of the armor's own figure."""
    level: str = ""
    uses: int | None = None
    depletion: str = ""
    """An artifact's, such as '1 in d20' (C30)."""
    stowed: bool = False
    unidentified: bool = False
    unbreakable: bool = False
    broken: bool = False
    out_of_ammo: bool = False
    standing: Standing | None = None
    true_name: str = ""
    """Set while it carries a number among the loot, which would tell players of the rest (T16)."""

    @property
    def ranged(self) -> bool:
        return self.reach in ("ranged", "bow")

    @property
    def told(self) -> str:
        """Its name where players can read it."""
        return "something unidentified" if self.unidentified else secrets.for_players(self.true_name or self.name)

    @property
    def in_use(self) -> bool:
        return not (self.broken or self.stowed)


class Loot(Struct, frozen=True, kw_only=True):
    """Money and things that no character carries (T24)."""

    money: int = 0
    items: tuple[Item, ...] = ()
    supplies: dict[str, int] = {}
    """How many there are of the game's supplies, such as potions. None is listed at 0."""

    def __bool__(self) -> bool:
        return bool(self.money or self.items or self.supplies)


class Combatant(Struct, frozen=True, kw_only=True, tag_field="stat_block"):
    """Its class says what kind of stat block it has, and `side` says whom it fights for."""

    id: int = 0
    public_id: int = 0
    """What players address it by. Secrets use up ids, so a gap between those would give them away (T16)."""
    side: Side
    name: str
    state: str = "active"
    conditions: tuple[Condition, ...] = ()
    note: str = ""
    """For the GM alone."""
    hidden: bool = False
    absent: bool = False
    zone: int = 0
    """Where it stands, in a game that has zones (C25)."""
    portrait: str = ""
    """The key of a picture stored in the campaign."""
    origin: str = ""
    """The fingerprint of what was imported, by which it is known again however it has changed since."""

    @property
    def mention(self) -> str:
        """The name for a log line. A line that mentions someone hidden is never public."""
        return mention(self.name, self.id, self.hidden)

    @property
    def out(self) -> bool:
        return self.state in _OUT


class Character(Combatant, frozen=True, kw_only=True, tag="character"):
    side: Side = "pc"
    player: str = ""
    notes: str = ""
    player_notes: str = ""
    """What the player writes for themselves (T31)."""
    items: tuple[Item, ...] = ()
    money: int = 0
    last_weapon: str = ""
    last_target: int | None = None
    standing: tuple[Standing, ...] = ()
    """Those of the character's own, beside those of abilities and items."""


class Foe(Combatant, frozen=True, kw_only=True, tag="foe"):
    """Someone whom the GM runs."""

    side: Side = "foe"
    health: int
    max_health: int
    text: str = ""
    tags: tuple[str, ...] = ()
    true_name: str = ""
    """Set while a hidden foe carries a letter (T8)."""
    reveal_on_turn: bool = False
    loot: Loot = Loot()

    def state_at(self, health: int) -> str:
        if health <= 0:
            return "defeated"
        return "fled" if self.state == "fled" else "active"

    @property
    def looks(self) -> str:
        """All that players learn of its health (T14)."""
        if self.health <= 0:
            return "defeated"
        if self.state == "fled":
            return "fled"
        if self.health >= self.max_health:
            return "unhurt"
        return "badly hurt" if 2 * self.health <= self.max_health else "hurt"


class Option(Struct, frozen=True):
    id: str
    label: str
    amount: int = 0
    variant: str = ""
    """Tells apart several buttons for one option, such as the kinds of `effect`."""
    for_good: bool = False
    """It changes a character for ever, so a player is asked once more."""


class Card(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """A choice or a roll that is waiting (T7). Each kind of card is a subclass with fields of its own."""

    id: int = 0
    public_id: int = 0
    who: int | None
    """None on the GM's cards."""
    prompt: str
    """What was established. '{who}' and '{target}' stand for names, which can change while the card waits."""
    target: int | None = None
    options: tuple[Option, ...] = ()

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def subject(self) -> int | None:
        """Whom '{who}' stands for. Players see a card that has one, and may answer it."""
        return self.who


class Marker(Struct, frozen=True):
    round: int = 0
    turn: int | None = None


FOES_PLACE = 0


class Fight(Struct, frozen=True, kw_only=True):
    places: tuple[int, ...] = ()
    """The order. It keeps FOES_PLACE and the places of those who left, for T10 and T12 to count from."""
    marker: Marker = Marker()
    seen: Marker = Marker()
    """The players' marker, which never rests on anyone hidden (T16)."""
    turn_state: TurnState = "open"
    """Of the turn that players see (T28). It is 'ended' only while someone hidden takes the next."""
    acted: tuple[int, ...] = ()
    """In this round."""
    begun: tuple[int, ...] = ()
    """Those whose first turn has come."""
    to_beat: int | None = None
    """The initiative that goes before the foes; None if none is rolled."""
    initiative: dict[int, int] = {}
    foes_roll: bool = False
    """Whether foes have totals too, so that the order goes by totals alone (G9)."""
    minutes: int = 0
    """How far its rounds have moved the clock."""


class Roll(Struct, frozen=True, kw_only=True):
    title: str
    dice: tuple[Die, ...]
    meaning: str
    outcome: str = ""
    """Its name, in a game whose rolls have named outcomes."""
    detail: str = ""
    tone: Tone = "plain"
    total: int = 0
    success: bool | None = None
    margin: int | None = None
    stakes: str = ""
    """What the tray says of it beforehand, such as its cost."""
    serial: int = 0
    """Counts public rolls, so that the players' screen can tell two equal ones apart."""
    conditions: str = ""
    """Those that count on it, for the preview."""
    about: tuple[int, ...] = ()
    """The ids of the others whom its title names."""


class Headline(Struct, frozen=True):
    """The public line that tells best what the latest action did."""

    text: str
    detail: str = ""
    about: tuple[int, ...] = ()
    rolled: bool = False
    """Whether the public roll belongs to it."""
    newcomer: int | None = None
    """A foe with a picture, who came into sight with it."""


class Told(Struct, frozen=True, omit_defaults=True):
    """A public line that bears on a character, with the dice if it is that character's roll."""

    text: str
    detail: str = ""
    about: tuple[int, ...] = ()
    dice: tuple[Die, ...] = ()
    serial: int = 0


class Goal(Struct, frozen=True):
    text: str
    resolved: bool = False


class Group(Struct, frozen=True, kw_only=True):
    entry: int
    """The id of a bestiary entry."""
    count: int = 1
    hidden: bool = False
    ally: bool = False
    distance: str = ""
    """In place of the entry's own."""
    spots: tuple[Point, ...] = ()
    """Where its foes stand on the encounter's map (M7)."""


class ZoneName(Struct, frozen=True):
    number: int
    name: str


class Encounter(Struct, frozen=True, kw_only=True):
    id: int = 0
    name: str
    note: str = ""
    groups: tuple[Group, ...] = ()
    map: int | None = None
    loot: Loot = Loot()
    zone_names: tuple[ZoneName, ...] = ()


C = TypeVar("C", bound=Combatant)


class Table(Struct, frozen=True, kw_only=True):
    """Everything that undo restores. Its dicts are never changed in place."""

    combatants: dict[int, Combatant] = {}
    bestiary: dict[int, Foe] = {}
    encounters: dict[int, Encounter] = {}
    pages: dict[int, Page] = {}
    pictures: dict[int, Picture] = {}
    random_tables: dict[int, RandomTable] = {}
    maps: dict[int, Map] = {}
    uncovered: dict[int, Area] = {}
    """By the id of a map."""
    tokens: dict[int, dict[int, Point]] = {}
    """By the id of a map, and then of a combatant."""
    in_play: InPlay | None = None
    progress: tuple[ProgressClock, ...] = ()
    pinned: int | None = None
    """The page that the GM keeps beside the table."""
    on_screen: int | None = None
    """The shown page that is up on the shared screen."""
    drawn: str = ""
    """What last came of a random table."""
    drawn_for_players: str = ""
    """The same without the secrets of its rows (T27)."""
    withdrawn: tuple[int, ...] = ()
    """The ids of the foes and clocks that were removed while hidden, whose lines stay withdrawn (T16)."""
    currency: str = COINS
    stash: Loot = Loot()
    loot: Loot = Loot()
    """What is on offer, and a secret until it is taken."""
    encounter_loot: Loot = Loot()
    """That of the encounters which were loaded, until the fight ends."""
    zone_names: tuple[ZoneName, ...] = ()
    loaded: int | None = None
    """The encounter that set the scene. It and the names last until the fight ends."""
    roster: tuple[int, ...] = ()
    """Every combatant's id, in the order that the party and the foes are listed."""
    fight: Fight | None = None
    cards: tuple[Card, ...] = ()
    clock: int = 0
    switches: dict[str, str] = {}
    game_file: str = ""
    """The text of a game that the GM has written (G1)."""
    goals: tuple[Goal, ...] = ()
    last_roll: Roll | None = None
    public_roll: Roll | None = None
    headline: Headline | None = None
    own_news: dict[int, tuple[Told, ...]] = {}
    """By character, oldest first (T30)."""
    taken_back: tuple[int, ...] = ()
    """The numbers of log lines (T20)."""
    rerolled: tuple[int, ...] = ()
    """The ids of rolls that a reroll has replaced, so that their lines have nothing left to take back."""
    next_id: int = 1
    next_public_id: int = 1

    def get(self, who: int | None, kind: type[C]) -> C:
        found = self.combatants.get(who or 0)
        if isinstance(found, kind):
            return found
        if found is None:
            raise Refusal("That combatant is no longer at the table.")
        raise Refusal(f"{found.name} is not {'a foe' if issubclass(kind, Foe) else 'a character'}.")

    def every(self, kind: type[C]) -> list[C]:
        return [found for who in self.roster if isinstance(found := self.combatants[who], kind)]

    def present(self, kind: type[C]) -> list[C]:
        """Those who are neither absent nor dead."""
        return [found for found in self.every(kind) if not found.absent and found.state != "dead"]

    def standing_foes(self) -> list[Foe]:
        """Those whom the party can fight."""
        return [foe for foe in self.every(Foe) if foe.side == "foe" and not foe.out]

    def standing_allies(self) -> list[Foe]:
        return [ally for ally in self.every(Foe) if ally.side == "ally" and not ally.out]

    def hidden_ids(self) -> set[int]:
        """What players were told of these while they were in sight is withdrawn with them."""
        hidden = {who for who, combatant in self.combatants.items() if combatant.hidden}
        return hidden | {clock.id for clock in self.progress if clock.hidden} | set(self.withdrawn)

    def order(self) -> list[Combatant]:
        """The fight's order, the fallen too. Before round 1, the party, its allies and then the foes."""
        if self.fight and self.fight.marker.round:
            seated = [self.combatants[who] for who in self.fight.places if who in self.combatants]
        else:
            seated = sorted(self.every(Combatant), key=lambda combatant: get_args(Side).index(combatant.side))
        return [combatant for combatant in seated if not combatant.absent]

    @property
    def map(self) -> Map | None:
        """The one in play."""
        return self.maps[self.in_play.map] if self.in_play else None

    @property
    def page_on_screen(self) -> Page | None:
        return self.pages.get(self.on_screen or 0)

    @property
    def tokens_in_play(self) -> dict[int, Point]:
        return self.tokens.get(self.in_play.map, {}) if self.in_play else {}

    @property
    def round(self) -> int:
        return self.fight.marker.round if self.fight else 0

    @property
    def active(self) -> Combatant | None:
        found = self.combatants.get(self.fight.marker.turn or 0) if self.fight else None
        return None if found is None or found.absent else found
