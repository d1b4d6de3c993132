"""Recoveries and the party's rest (C16, C17)."""

from msgspec import Struct

from rules.core.action import Action, Pc
from rules.core.form import Form
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Option, Roll, Table
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.character import health, skills
from rules.cypher.records import Character
from rules.dice.faces import told
from rules.refusal import Refusal, within
from rules.shared import clock, roster
from rules.shared.cards import CardKind, Reply
from rules.words import counted, dotted, mark, spaced, terms, whole


class Slot(Struct, frozen=True):
    name: str
    minutes: int


SLOTS = (Slot("one action", 0), Slot("ten minutes", 10), Slot("one hour", 60), Slot("ten hours", 600))


def slots(character: Character) -> tuple[Slot, ...]:
    return SLOTS[1:] if character.having("no_quick_recovery") else SLOTS


def slots_left(character: Character) -> tuple[Slot, ...]:
    return slots(character)[character.recoveries_used :] or SLOTS[-1:]


def recover(play: Play, who: int, taken: tuple[Slot, ...]) -> None:
    """Take the next recoveries, rolled as one sum."""
    character = play.table.get(who, Character)
    dice = play.dice.several(len(taken), 6)
    tier = character.tier * len(taken) if play.switch("recovery") == "d6_plus_tier" else 0
    amount = sum(die.face for die in dice) + tier
    title = f"{character.name} recovers"
    play.show(Roll(title=title, dice=dice, meaning=f"Recovers {amount}", tone="good", total=amount), "", test=False)
    if new_day := taken[-1] == SLOTS[-1]:
        play.put(character, recoveries_used=0, knack_used=False, daily_skill="", treated={})
    else:
        play.put(character, recoveries_used=character.recoveries_used + len(taken), knack_used=False)
    working = told(dice, play.dice.typed) + terms([(tier, "tier")])
    working = dotted(working, ", ".join(slot.name for slot in taken), "a new day begins" if new_day else "")
    missing = character.missing()
    if len(missing) <= 1 or amount >= sum(missing.values()):
        health.restore(play, who, dict.fromkeys(missing, amount), "recovers", working)
    else:
        prompt = f"{{who}} shares out {counted(amount, 'point')}."
        play.leave(SplitCard(who=who, prompt=prompt, points=amount))
        play.announce(f"{character.mention} has {amount} to recover.", working)


class Recover(Action, frozen=True, kw_only=True):
    """Take a character's next recovery. The clock stays."""

    verb = "recover"
    words = ("who",)

    who: Pc

    def apply(self, play: Play) -> None:
        recover(play, self.who, slots_left(health.able(play.table, self.who, even_debilitated=True))[:1])

    @property
    def label(self) -> str:
        return "recovery"


class Rest(Action, frozen=True, kw_only=True):
    """Everyone (or who=NAME,NAME) takes their next recovery, or with night=yes all that are left of the day."""

    verb = "rest"

    who: tuple[Pc, ...] = ()
    night: bool = False

    def apply(self, play: Play) -> None:
        for who in self.who:
            roster.require_present(health.able(play.table, who, even_debilitated=True))
        resting = [one for one in play.table.present(Character) if not self.who or one.id in self.who]
        if not resting:
            raise Refusal("Nobody is here to rest.")
        taken = {one.id: slots_left(one) if self.night else slots_left(one)[:1] for one in resting}
        minutes = max(sum(slot.minutes for slot in theirs) for theirs in taken.values())
        length = f"rests for {clock.duration(minutes)}" if minutes else "catches its breath"
        play.announce(f"The party {length}.", f"until {clock.time_of_day(play.table.clock + minutes)}", kind="story")
        clock.advance(play, minutes)
        for who, theirs in taken.items():
            recover(play, who, theirs)


class SplitCard(CardKind, frozen=True, kw_only=True, tag="split"):
    points: int

    keys = POOLS

    def applies(self, table: Table) -> bool:
        return bool(table.get(self.who, Character).missing())

    def _due(self, character: Character) -> int:
        return min(self.points, sum(character.missing().values()))

    def ask(self, form: Form, scene: Scene) -> Reply:
        character = scene.table.get(self.who, Character)
        missing, left = character.missing(), self._due(character)
        # Offer an empty pool its first point before anything else, as that is what lifts the state.
        reserved = {pool: 1 for pool in missing if character.points(pool) == 0}
        reply = {}
        for pool, room in missing.items():
            reserved.pop(pool, None)
            least = min(left, 1) if character.points(pool) == 0 else 0
            suggested = min(room, max(left - len(reserved), least))
            share = form.number(pool, pool.capitalize(), suggested, 0, room)
            reply[str(pool)], left = str(share), left - share
        return reply

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        character = play.table.get(self.who, Character)
        shares: dict[Pool, int] = {pool: whole(reply.get(pool, "0"), pool.capitalize()) for pool in POOLS}
        due = self._due(character)
        if sum(shares.values()) != due:
            raise Refusal(f"The shares must add up to {due}, not {sum(shares.values())}.")
        for pool, share in shares.items():
            within(share, 0, character.missing().get(pool, 0), f"The share for {pool.capitalize()}")
        health.restore(play, character.id, shares, "recovers")


class Daily(Action, frozen=True, kw_only=True):
    """Choose the skill that a Driven character is trained in today."""

    verb = "daily"
    words = ("who", "skill")
    prose = True

    who: Pc
    skill: str

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        if not character.having("daily_skill"):
            raise Refusal(f"{character.name} has no daily skill to choose.")
        if character.daily_skill:
            raise Refusal(f"{character.name} has chosen {spaced(character.daily_skill)} until the next day begins.")
        if not (skill := skills.resolve(character, self.skill)):
            raise Refusal("Say which skill.")
        play.put(character, daily_skill=skill)
        play.announce(f"{character.mention} is trained in {mark(spaced(skill), 'accent')} today.")

    @property
    def label(self) -> str:
        return "daily skill"
