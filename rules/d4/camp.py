"""Gear, potions, the watch and rest (D7, D9, D21, D22)."""

from typing import get_args

from rules.core.action import Action, Advice, Pc
from rules.core.facts import Fact
from rules.core.play import GameRules, Play
from rules.core.table import Item, Option, Roll, Table
from rules.d4.checks import able, roll_pool, use_ability, verdict
from rules.d4.health import gain, heal, wake
from rules.d4.records import Ability, Character, RollKind
from rules.dice.faces import told
from rules.refusal import Refusal, within
from rules.shared import clock, roster
from rules.shared.belongings import ability_uses, active, items, standing
from rules.shared.cards import CardKind, Reply
from rules.words import counted, dotted, find, mark, pick, signed, terms

REST_HOURS = 4
WATCH = {
    1: "The intruder has the drop on the camp.",
    2: "Everyone is alerted, with weapons and armor but no time to prepare.",
    3: "Everyone is alerted and ready.",
    4: "Everyone is alerted and ready, and takes +1 forward.",
}


class Use(Action, frozen=True, kw_only=True):
    """Use gear (for=WHAT), a potion (on=NAME), another item or an ability. With lasts="1 hour" that stays active."""

    verb = "use"
    words = ("who", "item")
    prose = True

    who: Pc
    item: str
    on: Pc | None = None
    for_: str = ""
    ability: bool = False
    """It is the ability that is meant, where an item has the same name."""
    lasts: str = ""

    def apply(self, play: Play) -> None:
        character = able(play.table, self.who)
        used = self._used(character)
        if isinstance(used, Item):
            items.spend(play, character, used)
        elif isinstance(used, Ability):
            self._ability(play, character, used)
        elif self.lasts:
            raise Refusal(f"Only an ability or an item can stay active, and {used} is a supply.")
        elif used == "gear":
            self._gear(play, character)
        else:
            self._potion(play, character)
        if not isinstance(used, str):
            active.keep_after_use(play, self.on or self.who, used, self.lasts)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        patient = table.get(self.on or self.who, Character)
        if self._used(table.get(self.who, Character)) == "potion" and patient.hp >= patient.max_hp:
            return Advice(f"{patient.name} is unhurt, so the potion would be wasted.", confirm=True)
        return None

    def _used(self, character: Character) -> str | Item | Ability:
        """An ability with no limit is meant only where no item is."""
        usable: list[tuple[str, str | Item | Ability]] = [("gear", "gear"), ("potion", "potion")]
        usable += [(item.name, item) for item in character.items]
        abilities = [(ability.name, ability) for ability in character.abilities]
        if self.ability:
            return pick(self.item, abilities, "ability called")
        usable += [(name, ability) for name, ability in abilities if ability.uses]
        return find(self.item, usable) or pick(self.item, [*usable, *abilities], "item or ability called")

    def _ability(self, play: Play, character: Character, ability: Ability) -> None:
        if ability.readied:
            raise Refusal(f"{ability.name} is in use already, and waits for its roll.")
        left = use_ability(play, self.who, ability)
        dice = f"{signed(ability.extra_dice)}d4 on the next roll of its kind" if left and ability.extra_dice else ""
        play.announce(f"{character.mention} uses {mark(ability.name, 'accent')}.", dotted(dice, left))

    def _gear(self, play: Play, character: Character) -> None:
        if character.gear <= 0:
            raise Refusal(f"{character.name} has no uses of Adventuring Gear left.")
        play.put(character, gear=character.gear - 1)
        text = f"{character.mention} digs out {self.for_ or 'just the right piece of equipment'}."
        play.announce(text, f"Adventuring Gear: {counted(character.gear - 1, 'use')} left")

    def _potion(self, play: Play, character: Character) -> None:
        if character.potions <= 0:
            raise Refusal(f"{character.name} has no potion.")
        play.put(character, potions=character.potions - 1)
        dice = play.dice.several(1, 4)
        amount = dice[0].face
        title = f"{character.name} uses a potion"
        meaning = f"Heals {gain(play.table.get(self.on or self.who, Character), amount)}"
        play.show(Roll(title=title, dice=dice, meaning=meaning, tone="good", total=amount), "", test=False)
        heal(play, self.on or self.who, amount, f"{character.mention} uses a potion. ", told(dice, play.dice.typed))


class SetStanding(standing.SetStanding, frozen=True, kw_only=True):
    """Give a character (name=WHY), an ability= or an item= a standing effect. A bonus is dice, on= a kind of roll."""

    rolls = tuple(kind for kind in get_args(RollKind) if kind != "any")
    bonus_unit = "Extra dice"


class Watch(Action, frozen=True, kw_only=True):
    """Keep watch as something approaches."""

    verb = "watch"
    words = ("who",)

    who: Pc
    bonus: int = 0

    def apply(self, play: Play) -> None:
        watcher = able(play.table, self.who)
        roster.require_present(watcher)
        result, working = roll_pool(play, watcher, ["insightful"], ["watch"], f"{watcher.name} keeps watch", self.bonus)
        if result == 4:
            for character in play.table.present(Character):
                play.put(character, next_roll=character.next_roll + 1)
        play.announce(f"{watcher.mention} keeps watch: {verdict(result)}. {WATCH[result]}", working)


class Rest(Action, frozen=True, kw_only=True):
    """The party rests for four hours or more."""

    verb = "rest"

    hours: int = REST_HOURS
    bandage: tuple[Pc, ...] = ()

    def apply(self, play: Play) -> None:
        if self.hours < REST_HOURS:
            raise Refusal(f"A rest takes at least {REST_HOURS} hours, not {self.hours}.")
        within(self.hours, REST_HOURS, 10_000, "The hours of a rest")
        for who in self.bandage:
            character = play.table.get(who, Character)
            roster.require_present(character)
            if character.bandages <= 0:
                raise Refusal(f"{character.name} has no bandage.")
        ends = clock.time_of_day(play.table.clock + self.hours * clock.HOUR)
        play.announce(f"The party rests for {self.hours} hours.", f"until {ends}", kind="story")
        play.add_fact(Fact("rest"))
        clock.advance(play, self.hours * clock.HOUR)
        for character in play.table.present(Character):
            if character.state in ("falling", "unconscious"):
                wake(play, character)
        for character in play.table.present(Character):
            bandaged = character.id in self.bandage and character.hp < character.max_hp
            play.put(character, next_roll=0, bandages=character.bandages - 1 if bandaged else character.bandages)
            if character.hp < character.max_hp:
                play.leave(_rest_card(character, play.switch("rest_dice"), bandaged))
        ability_uses.restore(play, "rest", play.table.present(Character))


def _rest_card(character: Character, reading: str, bandaged: bool) -> "RestCard":
    dice = {"plus_one": 1 + character.forceful, "forceful": max(character.forceful, 1), "sum": 1}[reading]
    if bandaged:
        dice += 1
    rested = "{who} has rested with a bandage." if bandaged else "{who} has rested."
    return RestCard(
        who=character.id,
        prompt=f"{rested} Roll {dice}d4.",
        dice=dice,
        plus=character.forceful if reading == "sum" else 0,
        bandaged=bandaged,
    )


class RestCard(CardKind, frozen=True, kw_only=True, tag="rest"):
    dice: int
    plus: int = 0
    bandaged: bool = False

    rolls = True

    def applies(self, table: Table) -> bool:
        character = table.get(self.who, Character)
        return character.hp < character.max_hp

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        character = play.table.get(self.who, Character)
        face, dice = play.dice.keep_one(self.dice, 4)
        more = standing.adding_to(character, "recovery")
        amount = max(face + self.plus + sum(points for points, _ in more), 0)
        meaning = f"Heals {gain(character, amount)}"
        roll = Roll(title=f"{character.name} rests", dice=dice, meaning=meaning, tone="good", total=amount)
        play.show(roll, "", test=False)
        working = told(dice, play.dice.typed) + terms([(self.plus, "Forceful"), *more])
        heal(play, character.id, amount, working=dotted(working, "bandage" if self.bandaged else ""))
