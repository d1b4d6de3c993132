"""Types, descriptors, foci and abilities, with their effects as data (C18 to C22)."""

from collections.abc import Iterator
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from rules.core.effects import Effect, Standing
from rules.core.table import Range
from rules.words import listed

Pool = Literal["might", "speed", "intellect"]
POOLS: tuple[Pool, ...] = get_args(Pool)
SIZES = ("light", "medium", "heavy")
ALL_ARMOR = 999
"""What an attack pierces if no armor counts against it."""

EFFECT_KINDS = {
    "pool": "adds `amount` to the maximum of the pools in `of`",
    "edge": "adds `amount` to the edge of the pools in `of`",
    "first_edge": "makes an edge of 0 into 1, for the pools in `of`",
    "armor": "adds `amount` to armor",
    "trained": "is a source of training in the skills in `of`",
    "struggles": "takes 3 off rolls with the skills in `of`",
    "never_trained": "cancels all training in the skills in `of`",
    "bonus": "adds `amount` to a roll",
    "damage": "adds `amount` to the damage of a hit",
    "weapon": "gives a natural weapon called `name`, of the size in `of`",
    "unarmed": "makes bare hands a weapon of the size in `of` with no penalty, called `name` if given",
    "penalty": "takes 3 off attacks with the weapon sizes in `of`",
    "practiced": "lifts the penalty on the weapon sizes in `of`",
    "eases_armor": "takes `amount` off the surcharge of armor on Speed effort",
    "power_from": "lets power be paid from the pools in `of`",
    "defend_with": "lets the pool in `of` stand in for a Speed defense",
    "block": "stops an attack without a roll",
    "two_weapons": "allows two attacks with light weapons in one action",
    "knack": "allows one roll as if trained between recoveries",
    "daily_skill": "trains one chosen skill each day",
    "loner": "gains nothing from a trained helper",
    "helper": "adds `amount` to the roll of whoever is helped",
    "no_quick_recovery": "takes away the one-action recovery",
    "recovery": "adds `amount` to every recovery",
    "reminder": "shows the GM the text in `name` when a fight starts",
}


class _Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Question(_Entry, frozen=True, kw_only=True):
    """Something that the player chooses. '$key' in an effect stands for the answers."""

    key: str
    label: str
    count: int = 1
    options: tuple[str, ...] = ()
    """None at all means free text."""
    prose: bool = False
    """The answer is a note for the story, and never leaves a sheet unfinished."""


class Trait(_Entry, frozen=True, kw_only=True):
    name: str
    text: str = ""
    effects: tuple[Effect, ...] = ()
    asks: tuple[Question, ...] = ()
    answers: dict[str, tuple[str, ...]] = {}

    def __post_init__(self) -> None:
        check_effects(self.effects)

    def in_force(self) -> tuple[Effect, ...]:
        return tuple(filled(self.effects, self.answers)) if self.asks else self.effects


def words_of(kind: str) -> tuple[str, ...]:
    """What the `of` of an effect must be taken from, if it is not free."""
    if kind in ("pool", "edge", "first_edge", "power_from", "defend_with"):
        return POOLS
    return SIZES if kind in ("weapon", "unarmed", "penalty", "practiced") else ()


def check_effects(effects: tuple[Effect, ...]) -> None:
    for effect in effects:
        if effect.kind not in EFFECT_KINDS:
            raise ValueError(f"“{effect.kind}” is no kind of effect; the kinds are {listed(EFFECT_KINDS)}")
        known = words_of(effect.kind)
        if known and not (effect.of and all(word in known or word.startswith("$") for word in effect.of)):
            raise ValueError(f"the `of` of a {effect.kind} effect must list {listed(known, 'or')}")


def filled(effects: tuple[Effect, ...], answers: dict[str, tuple[str, ...]]) -> Iterator[Effect]:
    """The effects with answers in place of '$key'. One whose question is unanswered does nothing yet."""
    for effect in effects:
        if all(answers.get(word[1:]) for word in (*effect.of, *effect.when) if word.startswith("$")):
            of = [part for word in effect.of for part in (answers[word[1:]] if word.startswith("$") else (word,))]
            when = ["|".join(answers[word[1:]]) if word.startswith("$") else word for word in effect.when]
            yield replace(effect, of=tuple(of), when=tuple(when))


class CharacterType(Trait, frozen=True, kw_only=True):
    might: int
    speed: int
    intellect: int
    edges: tuple[Pool, ...] = ()
    """Where its edge may go; the first unless chosen."""
    cyphers: int = 2
    abilities: tuple[str, ...] = ()
    """Those open to it, beyond the abilities that name it themselves."""


class Suggestion(_Entry, frozen=True, kw_only=True):
    """What a minor or major effect can do on an attack."""

    label: str
    condition: str = ""
    rounds: int | None = None
    loses_turn: bool = False
    damage: int = 0
    """Past armor."""
    pins: bool = False
    """Its condition keeps the foe in its zone."""
    pushes: bool = False
    """It moves the foe one zone away."""


class Focus(Trait, frozen=True, kw_only=True):
    grants: tuple[str, ...] = ()
    minor: Suggestion | None = None
    major: Suggestion | None = None
    on_attacks: bool = True
    """False if its suggestions belong to an ability's roll instead."""


class Lasting(_Entry, frozen=True, kw_only=True):
    """A condition that an ability leaves."""

    label: str = ""
    on: Literal["self", "one", "allies"] = "self"
    minutes: int | None = None
    rounds: int | None = None
    once: bool = False
    effects: tuple[Effect, ...] = ()

    def __post_init__(self) -> None:
        check_effects(self.effects)


class Strike(_Entry, frozen=True, kw_only=True):
    """How an ability attacks."""

    reach: Literal["melee", "ranged"]
    pool: Pool | None = None
    damage: int | None = None
    """Its own, in place of a weapon's."""
    extra: int = 0
    piercing: int | None = None
    """The damage of its other form, which ignores armor."""
    pierces: int = 0
    """The points of armor that its usual form ignores."""
    range: Range = "long"
    """How far it reaches, if it is ranged and uses no weapon."""
    pushes: bool = False
    """It moves the foe one zone away, hit or miss."""
    light_only: bool = False
    area: bool = False
    leaves: Lasting | None = None
    """On the foe, after a hit."""
    aside: str = ""
    """For the log, hit or miss."""


class Task(_Entry, frozen=True, kw_only=True):
    """The roll that an ability calls for."""

    pool: Pool = "intellect"
    difficulty: int
    heals: bool = False
    harder: int = 0
    """Added to the difficulty for each earlier use on the same patient."""
    minor: int = 0
    major: int = 0


class Ability(Trait, frozen=True, kw_only=True):
    types: tuple[str, ...] = ()
    cost: int = 0
    pool: Pool | None = None
    """None for one that is always on."""
    skills: tuple[str, ...] = ()
    """The training that counts on its roll."""
    attack: Strike | None = None
    task: Task | None = None
    lasting: Lasting | None = None
    wants: Question | None = None
    """Asked each time that it is used."""
    max_level: int | None = None
    scales: bool = False
    """More points make it reach further, as the GM judges."""
    scans: bool = False
    pushes: bool = False
    """It moves whomever it is used on one zone away."""
    costless: bool = False
    """It costs nothing, but is used rather than always on."""
    uses: int | None = None
    """How often it can be used in each fight, rest or day. None is no limit."""
    per: Literal["fight", "rest", "day"] | None = None
    used: int = 0
    standing: Standing | None = None

    @property
    def gm_applies(self) -> bool:
        """The program pays its cost, and leaves its effect to the GM."""
        lasting_effects = self.lasting and self.lasting.effects
        has_effects = self.effects or self.standing or lasting_effects
        return not (has_effects or self.attack or self.task or self.scans or self.pushes)

    @property
    def active(self) -> bool:
        return bool(self.pool or self.attack or self.task or self.lasting or self.costless)

    @property
    def price(self) -> str:
        if not self.pool:
            return "no cost" if self.costless else ""
        points = f"{self.cost}+" if self.scales else str(self.cost)
        return f"{points} {self.pool.capitalize()}"

    def while_active(self) -> tuple[tuple[Effect, ...], bool]:
        """Only using an ability asks its question, or reaches all allies, so such a one is kept as a reminder."""
        if not self.lasting or self.wants or self.lasting.on == "allies":
            return (), False
        return tuple(filled(self.lasting.effects, self.answers)), self.lasting.once


class Catalogue(_Entry, frozen=True, kw_only=True):
    types: tuple[CharacterType, ...] = ()
    descriptors: tuple[Trait, ...] = ()
    foci: tuple[Focus, ...] = ()
    abilities: tuple[Ability, ...] = ()
