"""Gear, potions, the watch and rest (D7, D9, D21, D22)."""

from collections import Counter
from typing import get_args

from rules.core.action import Action, Advice, Pc
from rules.core.effects import Effect
from rules.core.facts import Fact
from rules.core.play import GameRules, Play
from rules.core.table import Condition, Item, Option, Roll, Table
from rules.d4.checks import able, roll_pool, use_ability, verdict
from rules.d4.health import gain, heal, wake
from rules.d4.records import Ability, Character, RollKind
from rules.dice.faces import told
from rules.refusal import Refusal, within
from rules.shared import clock, conditions, own_news, proposals, roster, turns
from rules.shared.belongings import ability_uses, active, items, standing
from rules.shared.cards import CardKind, Reply
from rules.words import counted, dotted, find, mark, pick, signed, terms

REST_HOURS = 4
BANDAGED = Condition(label="bandaged", effects=(Effect(kind="bandage"),))
"""A bandage that was put on ahead of a rest (D22)."""
WATCH = {
    1: "The intruder has the drop on the camp.",
    2: "Everyone is alerted, with weapons and armor but no time to prepare.",
    3: "Everyone is alerted and ready.",
    4: "Everyone is alerted and ready, and takes +1 forward.",
}


class Use(Action, frozen=True, kw_only=True):
    """Use gear (for=WHAT), a potion or bandage (on=NAME), an item or an ability, which lasts="1 hour" keeps on."""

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
        elif used == "bandage":
            self._bandage(play, character)
        else:
            self._potion(play, character)
        if not isinstance(used, str):
            active.keep_after_use(play, self.on or self.who, used, self.lasts)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        patient = table.get(self.on or self.who, Character)
        if self._used(table.get(self.who, Character)) == "potion" and patient.hp >= patient.max_hp:
            return Advice(f"{patient.name} is unhurt, so the potion would be wasted.", confirm=True)
        return None

    def caption(self, table: Table) -> str:
        used, patient = self._used(table.get(self.who, Character)), table.get(self.on or self.who, Character)
        if used == "potion":
            return "Drink a potion" if patient.id == self.who else f"Use a potion on {patient.name}"
        if used == "bandage":
            return f"Bandage {patient.name}"
        return f"Use {used if isinstance(used, str) else used.name}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    def _used(self, character: Character) -> str | Item | Ability:
        """An ability with no limit is meant only where no item is."""
        usable: list[tuple[str, str | Item | Ability]] = [("gear", "gear"), ("potion", "potion")]
        usable += [(item.name, item) for item in character.items]
        abilities = [(ability.name, ability) for ability in character.abilities]
        if self.ability:
            return pick(self.item, abilities, "ability called")
        usable += [(name, ability) for name, ability in abilities if ability.uses]
        if found := find(self.item, usable) or find(self.item, abilities):
            return found
        return pick(self.item, [*usable, ("bandage", "bandage"), *abilities], "item or ability called")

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

    def _bandage(self, play: Play, character: Character) -> None:
        """It adds its die to the rest that has just been taken, or else to the next."""
        patient = play.table.get(self.on or self.who, Character)
        roster.require_present(patient)
        card = next((card for card in play.table.cards if isinstance(card, RestCard) and card.who == patient.id), None)
        if character.bandages <= 0:
            raise Refusal(f"{character.name} has no bandage.")
        if patient.state == "dead" or patient.hp >= patient.max_hp:
            raise Refusal(f"{patient.name} has no wound that a bandage could help.")
        if bandage_on(patient) or (card and card.bandaged):
            raise Refusal(f"{patient.name} is bandaged already.")
        play.put(character, bandages=character.bandages - 1)
        if card:
            play.withdraw(card.id)
            play.leave(_rest_card(patient, play.switch("rest_dice"), bandaged=True))
        else:
            conditions.impose(play, patient.id, BANDAGED)
        deed = "puts on a bandage" if patient.id == self.who else f"bandages {patient.mention}"
        left = f"{counted(character.bandages - 1, 'bandage')} left"
        play.announce(
            f"{character.mention} {deed}.", dotted(f"one die more at {'this' if card else 'the next'} rest", left)
        )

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
        if result == 4:
            own_news.concerns(play, (character.id for character in play.table.present(Character)))

    def caption(self, table: Table) -> str:
        return "Keep watch"


class Rest(Action, frozen=True, kw_only=True):
    """The party rests for four hours or more. Those under bandage= use their own, or one from= each of these."""

    verb = "rest"

    hours: int = REST_HOURS
    bandage: tuple[Pc, ...] = ()
    from_: tuple[Pc, ...] = ()

    def apply(self, play: Play) -> None:
        if self.hours < REST_HOURS:
            raise Refusal(f"A rest takes at least {REST_HOURS} hours, not {self.hours}.")
        within(self.hours, REST_HOURS, 10_000, "The hours of a rest")
        givers = self._givers(play.table)
        ends = clock.time_of_day(play.table.clock + self.hours * clock.HOUR)
        play.announce(f"The party rests for {self.hours} hours.", f"until {ends}", kind="story")
        play.add_fact(Fact("rest"))
        own_news.concerns(play, (character.id for character in play.table.present(Character)))
        clock.advance(play, self.hours * clock.HOUR)
        for character in play.table.present(Character):
            if character.state in ("falling", "unconscious"):
                wake(play, character)
        for who in [character.id for character in play.table.present(Character)]:
            character = play.put(play.table.get(who, Character), next_roll=0)
            if character.hp < character.max_hp:
                bandaged = _use_up_a_bandage(play, character, givers.get(who))
                play.leave(_rest_card(character, play.switch("rest_dice"), bandaged))
        ability_uses.restore(play, "rest", play.table.present(Character))

    def _givers(self, table: Table) -> dict[int, int]:
        """Whose bandage each patient gets."""
        if len(self.from_) not in (0, 1, len(self.bandage)) or (self.from_ and not self.bandage):
            raise Refusal("Name one giver under from=, or one for each name under bandage=.")
        named = self.from_ * len(self.bandage) if len(self.from_) == 1 else self.from_ or self.bandage
        givers = dict(zip(self.bandage, named, strict=True))
        for who in (*givers, *givers.values()):
            roster.require_present(table.get(who, Character))
        for who, needed in Counter(givers.values()).items():
            giver = table.get(who, Character)
            if giver.bandages < needed:
                has = f"only {counted(giver.bandages, 'bandage')}" if giver.bandages else "no bandage"
                raise Refusal(f"{giver.name} has {has}.")
        return givers

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        return turns.no_time_to_rest(table, "A rest", self.hours * clock.HOUR)


def bandage_on(character: Character) -> Condition | None:
    return next((one for one in character.conditions if one.effects == BANDAGED.effects), None)


def _use_up_a_bandage(play: Play, patient: Character, giver: int | None) -> bool:
    """The one that is on already, or else the giver's. False if there is neither."""
    if worn := bandage_on(patient):
        conditions.lift(play, patient.id, worn)
    elif giver:
        owner = play.table.get(giver, Character)
        play.put(owner, bandages=owner.bandages - 1)
        deed = "puts on a bandage" if giver == patient.id else f"bandages {patient.mention}"
        play.announce(f"{owner.mention} {deed}.", f"{counted(owner.bandages - 1, 'bandage')} left")
    return bool(worn or giver)


class ProposeRest(Action, frozen=True, kw_only=True):
    """A character proposes a rest, which waits for the GM to accept it."""

    verb = "propose"
    words = ("who",)

    who: Pc

    def apply(self, play: Play) -> None:
        card = RestProposalCard(who=None, target=self.who)
        proposals.propose_rest(play, card, f"{REST_HOURS} hours")

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        return Rest().advice(game, table)

    def caption(self, table: Table) -> str:
        return f"Propose a rest of {REST_HOURS} hours"

    @property
    def label(self) -> str:
        return "proposal"


class RestProposalCard(proposals.RestProposal, frozen=True, kw_only=True, tag="rest_proposal"):
    prompt: str = f"{{target}} proposes a rest of {REST_HOURS} hours."

    def rest(self, table: Table) -> Action:
        return Rest()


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

    def caption(self, table: Table, reply: Reply) -> str:
        return "Roll to heal"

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
