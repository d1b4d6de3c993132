"""Recoveries and the party's rest (C16, C17)."""

from rules.core.action import Action, Advice, Pc
from rules.core.facts import Fact
from rules.core.form import Form
from rules.core.log import Amount
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Option, Roll, Table
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.character import health, skills
from rules.cypher.character.recoveries import SLOTS, Slot, slots_left
from rules.cypher.records import Character
from rules.dice.faces import told
from rules.refusal import Refusal, within
from rules.shared import clock, proposals, roster, turns
from rules.shared.belongings import ability_uses
from rules.shared.cards import CardKind, Reply
from rules.words import counted, dotted, listed, mark, spaced, terms, whole


def _use_up(play: Play, character: Character, taken: tuple[Slot, ...]) -> str:
    """Cross the recoveries off, and say which they were."""
    names = ", ".join(slot.name for slot in taken)
    if taken[-1] == SLOTS[-1]:
        play.put(character, recoveries_used=0, knack_used=False, daily_skill="", treated={})
        return dotted(names, "a new day begins")
    play.put(character, recoveries_used=character.recoveries_used + len(taken), knack_used=False)
    return names


def gains_nothing(character: Character, night: bool = False) -> bool:
    """Whether the next recovery, or with `night` all that are left, would be spent for nothing."""
    begins_a_day = night or slots_left(character)[0] == SLOTS[-1]
    return not (character.missing() or character.knack_used or begins_a_day or ability_uses.spent(character, "rest"))


def recover(play: Play, who: int, taken: tuple[Slot, ...]) -> None:
    """Take the next recoveries, rolled as one sum."""
    character = play.table.get(who, Character)
    dice = play.dice.several(len(taken), 6)
    tier = character.tier * len(taken) if play.switch("recovery") == "d6_plus_tier" else 0
    more = [(effect.amount * len(taken), source) for source, effect in character.having("recovery")]
    amount = sum(die.face for die in dice) + tier + sum(points for points, _ in more)
    missing = character.missing()
    gained = min(amount, sum(missing.values()))
    title = f"{character.name} recovers"
    play.show(Roll(title=title, dice=dice, meaning=f"Recovers {gained}", tone="good", total=amount), "", test=False)
    working = dotted(told(dice, play.dice.typed) + terms([(tier, "tier"), *more]), _use_up(play, character, taken))
    if len(missing) <= 1 or amount >= sum(missing.values()):
        health.restore(play, who, dict.fromkeys(missing, amount), "recovers", working)
    else:
        prompt = f"{{who}} shares out {counted(amount, 'point')}."
        play.leave(SplitCard(who=who, prompt=prompt, points=amount))
        play.announce(f"{character.mention} has {amount} to recover.", working)
    ability_uses.restore(play, "rest", [character])


class Recover(Action, frozen=True, kw_only=True):
    """Take a character's next recovery, as points or (track=yes) a step back up the damage track. No time passes."""

    verb = "recover"
    words = ("who",)

    who: Pc
    track: bool = False

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who, even_debilitated=True)
        taken = slots_left(character)[:1]
        if not self.track:
            recover(play, self.who, taken)
            return
        if not character.track:
            raise Refusal(f"{character.name} has no step on the damage track to take back: pools recover by points.")
        working = _use_up(play, character, taken)
        health.step_track(play, self.who, -1)
        play.record(Amount(self.who, "track", -1))
        fate = health.became(character.state, play.table.combatants[self.who].state)
        play.announce(f"{character.mention} recovers a step on the damage track{fate}.", working)
        ability_uses.restore(play, "rest", [character])

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        character = table.get(self.who, Character)
        if too_long := turns.no_time_to_rest(
            table, f"{character.name}’s next recovery", slots_left(character)[0].minutes
        ):
            return too_long
        if gains_nothing(character) and not self.track:
            return Advice(f"{character.name} has lost no points, so the recovery would be wasted.", confirm=True)
        return None

    def caption(self, table: Table) -> str:
        return f"Recover for {slots_left(table.get(self.who, Character))[0].name}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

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
        taken = self.recoveries(play.table)
        if not taken:
            raise Refusal("Nobody is here to rest.")
        minutes = _longest_minutes(taken)
        length = f"rests for {clock.duration(minutes)}" if minutes else "catches its breath"
        play.announce(f"The party {length}.", f"until {clock.time_of_day(play.table.clock + minutes)}", kind="story")
        play.add_fact(Fact("rest"))
        clock.advance(play, minutes)
        for who, theirs in taken.items():
            recover(play, who, theirs)

    def recoveries(self, table: Table) -> dict[int, tuple[Slot, ...]]:
        resting = [one for one in table.present(Character) if not self.who or one.id in self.who]
        return {one.id: slots_left(one) if self.night else slots_left(one)[:1] for one in resting}

    def length_in_words(self, table: Table) -> str:
        if minutes := _longest_minutes(self.recoveries(table)):
            return f"It takes {clock.duration(minutes)}, until {clock.time_of_day(table.clock + minutes)}."
        return "It takes only a moment."

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        taken = self.recoveries(table)
        if too_long := turns.no_time_to_rest(table, "This rest", _longest_minutes(taken)):
            return too_long
        resting = [table.get(who, Character) for who in taken]
        if unhurt := [one.name for one in resting if gains_nothing(one, self.night)]:
            return Advice(f"A recovery would be wasted on {listed(unhurt)}, with no points lost.", confirm=True)
        return None


def _longest_minutes(taken: dict[int, tuple[Slot, ...]]) -> int:
    return max((sum(slot.minutes for slot in theirs) for theirs in taken.values()), default=0)


class ProposeRest(Action, frozen=True, kw_only=True):
    """A character proposes a recovery each, or (night=yes) all that are left of the day, for the GM to accept."""

    verb = "propose"
    words = ("who",)

    who: Pc
    night: bool = False

    def apply(self, play: Play) -> None:
        length = "all the recoveries that are left of the day" if self.night else "one recovery each"
        prompt = f"{{target}} proposes a rest: {length}."
        proposals.propose_rest(
            play, RestProposalCard(who=None, target=self.who, prompt=prompt, night=self.night), length
        )

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        return for_those_who_gain(table, self.night).advice(game, table)

    def caption(self, table: Table) -> str:
        return "Propose a night’s rest" if self.night else "Propose a rest"

    @property
    def label(self) -> str:
        return "proposal"


def for_those_who_gain(table: Table, night: bool) -> Rest:
    return Rest(night=night, who=tuple(one.id for one in table.present(Character) if not gains_nothing(one, night)))


class RestProposalCard(proposals.RestProposal, frozen=True, kw_only=True, tag="rest_proposal"):
    night: bool = False

    first_option_rolls = True

    def ask(self, form: Form, scene: Scene) -> Reply:
        taken = self.rest(scene.table).recoveries(scene.table)
        dice = [f"{scene.table.combatants[who].name} {len(theirs)}d6" for who, theirs in taken.items()]
        form.say(dotted(*dice))
        return {}

    def rest(self, table: Table) -> Rest:
        return for_those_who_gain(table, self.night)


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

    def caption(self, table: Table, reply: Reply) -> str:
        shares = [f"{share} {pool.capitalize()}" for pool, share in reply.items() if share != "0"]
        return f"Recover {listed(shares) or 'nothing'}"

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
