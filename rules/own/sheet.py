"""Making, hurting, healing and editing the combatants of a game from a file (G2, G3)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.campaign import bestiary
from rules.core.action import Action, Anyone, Pc
from rules.core.play import Play
from rules.core.summary import Edit, Meter, Summary, Tag
from rules.core.table import Combatant, Table
from rules.own import effects, records
from rules.own.definition import FOES_HEALTH, Definition, Stat
from rules.own.formula import key_of
from rules.own.parts import nearest
from rules.own.records import DOWN, Character, Foe, definition_of, stats_of
from rules.refusal import Refusal, within
from rules.shared import foe_health, roster
from rules.shared.belongings import items
from rules.words import MAX_NUMBER, dotted, first_few, pick, whole

IN_A_ROW = 3
MOST_COUNTED = 12
"""A larger meter is drawn as one bar."""


def numbers(typed: Mapping[str, str], known: Mapping[str, Stat], what: str) -> dict[str, int]:
    """The further keys of a line."""
    found = {}
    for name, text in typed.items():
        if (key := key_of(name)) not in known:
            raise Refusal(f"There is no {what} “{name}”{nearest(name, known)}")
        found[key] = within(whole(text, known[key].name), known[key].least, known[key].most, known[key].name)
    return found


class AddCharacter(Action, frozen=True, kw_only=True):
    """Add a character, with any stats as STAT=N."""

    verb = "pc"
    words = ("name",)

    name: str
    player: str = ""
    extras: dict[str, str] = {}

    def apply(self, play: Play) -> None:
        stats = numbers(self.extras, definition_of(play.game).stats, "stat")
        roster.join(play, Character(name=self.name, player=self.player, stats=stats))

    @property
    def label(self) -> str:
        return "new character"


def usual_foe(definition: Definition, name: str) -> Foe:
    stats = {key: stat.start for key, stat in definition.foe_stats.items()}
    return Foe(name=name, health=definition.foe_health, max_health=definition.foe_health, stats=stats)


class AddFoe(Action, frozen=True, kw_only=True):
    """Add foes or allies, from the bestiary or with the usual figures, and any others as health=N or STAT=N."""

    verb = "foe"
    words = ("name",)

    name: str
    health: int | None = None
    count: int = 1
    hidden: bool = False
    ally: bool = False
    extras: dict[str, str] = {}

    def apply(self, play: Play) -> None:
        definition = definition_of(play.game)
        known = bestiary.meant(play.game, play.table, self.name) if self.health is None else None
        foe = known or usual_foe(definition, self.name)
        foe = replace(foe, stats=stats_of(definition, foe) | numbers(self.extras, definition.foe_stats, "foe's stat"))
        if self.health is not None:
            foe = replace(foe, health=within(self.health, 1, MAX_NUMBER, "A foe's health"), max_health=self.health)
        bestiary.place(play, foe, self.count, self.hidden, self.ally)

    @property
    def label(self) -> str:
        return "adding foes"


class Damage(Action, frozen=True, kw_only=True):
    """Take points off health, or off another meter."""

    verb = "damage"
    words = ("who", "amount")

    who: tuple[Anyone, ...]
    amount: int
    meter: str = ""

    def apply(self, play: Play) -> None:
        within(self.amount, 0, MAX_NUMBER, "Damage")
        for who in self.who:
            if isinstance(one := play.table.get(who, Combatant), Foe):
                self._require_health(play, one)
                foe_health.hurt(play, one, self.amount)
            else:
                change_meter(play, who, self._key(play), -self.amount, hurts=True)

    def caption(self, table: Table) -> str:
        return f"Deal {self.amount} to {first_few([table.get(who, Combatant).name for who in self.who], 3)}"

    def _key(self, play: Play) -> str:
        definition = definition_of(play.game)
        named = [(meter.name, key) for key, meter in definition.meters.items()]
        return pick(self.meter, named, "meter called") if self.meter else definition.health

    def _require_health(self, play: Play, foe: Foe) -> None:
        if key_of(self.meter) != FOES_HEALTH and self._key(play) != definition_of(play.game).health:
            raise Refusal(f"{foe.name} has no meter but health.")


class Heal(Damage, frozen=True, kw_only=True):
    """Restore health, or another meter."""

    verb = "heal"

    def apply(self, play: Play) -> None:
        within(self.amount, 0, MAX_NUMBER, "Healing")
        for who in self.who:
            if isinstance(one := play.table.get(who, Combatant), Foe):
                self._require_health(play, one)
                foe_health.heal(play, one, self.amount)
            else:
                change_meter(play, who, self._key(play), self.amount)


def change_meter(play: Play, who: int, key: str, by: int, *, hurts: bool = False) -> None:
    definition, before = definition_of(play.game), play.table.combatants[who]
    after = records.shift(play, definition, who, key, by)
    told = effects.change_in_words(definition, before, after, key, by, hurts=hurts)
    play.announce(told.text, told.detail)


class Use(Action, frozen=True, kw_only=True):
    """Use an item."""

    verb = "use"
    words = ("who", "item")
    prose = True

    who: Pc
    item: str

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        if character.out:
            raise Refusal(f"{character.name} is down and cannot act.")
        carried = ((item.name, item) for item in character.items)
        items.spend(play, character, pick(self.item, carried, f"item on {character.name} called"))

    def caption(self, table: Table) -> str:
        return f"Use {self.item}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who


def stats_in_words(definition: Definition, one: Combatant) -> str:
    known = definition.stats_of(isinstance(one, Foe))
    return dotted(*(f"{known[key].name} {value}".replace("-", "−") for key, value in stats_of(definition, one).items()))


def meters_of(definition: Definition, character: Character) -> list[Meter]:
    """Only health is drawn point by point, and only if it is the one meter, as hearts have no label."""
    is_alone = len(definition.meters) == 1
    return [
        Meter(key, meter.name, character.meters[key], most, place % IN_A_ROW, counted=is_alone and most <= MOST_COUNTED)
        for place, (key, meter) in enumerate(definition.meters.items())
        if (most := character.maxima.get(key)) is not None
    ]


def summary(definition: Definition, character: Character) -> Summary:
    """A meter for which a row has no room is a tag while it is not full."""
    meters, tags = meters_of(definition, character), [Tag(DOWN, "bad")] if character.out else []
    tags += [Tag(f"{one.label} {one.value}/{one.most}") for one in meters[IN_A_ROW:] if one.value != one.most]
    return Summary(subtitle=stats_in_words(definition, character), meters=tuple(meters[:IN_A_ROW]), tags=tuple(tags))


def edits(definition: Definition, one: Combatant) -> list[Edit]:
    known = definition.stats_of(isinstance(one, Foe))
    stats = [Edit(key, known[key].name, value, low=-MAX_NUMBER) for key, value in stats_of(definition, one).items()]
    if isinstance(one, Foe):
        return [Edit(FOES_HEALTH, "Health", one.health), Edit("max_health", "Maximum health", one.max_health), *stats]
    assert isinstance(one, Character)
    return [*stats, *(Edit(key, meter.name, one.meters.get(key, 0)) for key, meter in definition.meters.items())]


def edit(play: Play, who: int, values: dict[str, Any]) -> None:
    """A meter that is set with its stat stays as it is set."""
    definition, one = definition_of(play.game), play.table.combatants[who]
    stats = {key: values.get(key, value) for key, value in stats_of(definition, one).items()}
    if isinstance(one, Foe):
        foe = play.put(one, stats=stats, max_health=values.get("max_health", one.max_health))
        health = values.get(FOES_HEALTH, foe.health)
        play.put(foe, health=health, state=foe.state_at(health))
        return
    assert isinstance(one, Character)
    records.recount(play, definition, replace(one, stats=stats))
    one = play.table.get(who, Character)
    meters = {key: values.get(key, value) for key, value in one.meters.items()}
    records.recount(play, definition, replace(one, meters=meters))


def report(definition: Definition, one: Combatant) -> dict[str, Any]:
    known = definition.stats_of(isinstance(one, Foe))
    stats = {known[key].name.lower(): value for key, value in stats_of(definition, one).items()}
    if isinstance(one, Foe):
        return {"stats": stats, "meters": {FOES_HEALTH: one.health}, "maxima": {FOES_HEALTH: one.max_health}}
    assert isinstance(one, Character)
    meters = meters_of(definition, one)
    return {
        "stats": stats,
        "meters": {meter.label.lower(): meter.value for meter in meters},
        "maxima": {meter.label.lower(): meter.most for meter in meters},
    }
