"""Experience, rerolls, intrusions, steps and tiers (C23)."""

from typing import Literal

from msgspec.structs import replace

from rules.campaign import bestiary
from rules.campaign.notebook.random_tables import COMPLICATIONS
from rules.core.action import Action, Pc
from rules.core.effects import Effect
from rules.core.facts import Fact, people
from rules.core.form import Form
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Option, Table
from rules.cypher.catalogue import POOLS, SIZES, Ability, Pool
from rules.cypher.character import health, skills, traits
from rules.cypher.records import Character, Foe, LastRoll, Plan
from rules.cypher.rolls import new_tier, resolving
from rules.dice.faces import Die
from rules.refusal import Refusal
from rules.shared import conditions, fight, foe_health
from rules.shared.cards import CardKind, Reply
from rules.words import folded, mark, pick, signed, spaced

Step = Literal["pools", "edge", "effort", "training", "other"]
STEPS: tuple[Step, ...] = ("pools", "edge", "effort", "training")
OtherGain = Literal["armor", "recovery", "ability"]
"""What one step a tier may buy instead, by the book (C24)."""
_GAINS = {
    "armor": Ability(name="Used to armor", text="Armor slows 1 less.", effects=(Effect(kind="eases_armor", amount=1),)),
    "recovery": Ability(name="Quick to mend", text="+2 on recoveries.", effects=(Effect(kind="recovery", amount=2),)),
}
STEP_COST = 4
POOL_POINTS = 4
TOP_TIER = 6


def _spend(play: Play, character: Character, xp: int, what: str) -> Character:
    if character.xp < xp:
        raise Refusal(f"{what} costs {xp} XP, and {character.name} has {character.xp}.")
    return play.put(character, xp=character.xp - xp)


def _award(play: Play, who: int, xp: int, cause: str = "") -> None:
    character = play.table.get(who, Character)
    after = play.put(character, xp=max(character.xp + xp, 0))
    play.announce(f"{character.mention} gets {signed(xp)} XP{cause}.", f"XP {character.xp} → {after.xp}", kind="story")
    play.add_fact(Fact("xp", people(after), after.xp - character.xp))


class Award(Action, frozen=True, kw_only=True):
    """Award experience to the party, or to who=NAME,NAME."""

    verb = "xp"
    words = ("points",)

    points: int
    who: tuple[Pc, ...] = ()

    def apply(self, play: Play) -> None:
        awarded = self.who or [character.id for character in play.table.present(Character)]
        if not awarded:
            raise Refusal("Nobody is here to get experience.")
        for who in awarded:
            _award(play, who, self.points)

    @property
    def label(self) -> str:
        return "experience"


def rerollable(table: Table, character: Character) -> LastRoll | None:
    """The character's latest roll, while the turn and the clock stand and its cards are unanswered."""
    attempt = character.attempt
    if not attempt or any(each.plan.target not in (None, *table.combatants) for each in (attempt, *attempt.also)):
        return None
    if attempt.taken_back != len(table.taken_back):
        return None
    if attempt.plan.kind == "initiative":
        if not table.fight or table.round > 1 or table.fight.turn_state != "open":
            return None
        # What the hidden do must not close it (T16).
        acted = (table.combatants.get(who) for who in table.fight.acted)
        return None if any(one and not one.hidden for one in acted) else attempt
    waiting = {card.id for card in table.cards}
    answered = attempt.face != 1 and not waiting.issuperset(attempt.cards)
    return None if answered or attempt.moment != resolving.moment(table) else attempt


class Reroll(Action, frozen=True, kw_only=True):
    """Spend 1 XP to roll a character's latest d20 again, keeping the better face."""

    verb = "reroll"
    words = ("who",)

    who: Pc

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        attempt = rerollable(play.table, character)
        if not attempt:
            raise Refusal(f"{character.name} has no roll from this turn that is still open to a reroll.")
        _spend(play, character, 1, "A reroll")
        play.announce(f"{character.mention} spends 1 XP on a {mark('reroll', 'accent')}.")
        play.add_fact(Fact("reroll", people(character)))
        attempts = (attempt, *attempt.also)
        for each in attempts:
            _reverse(play, each)
        play.withdraw(*attempt.cards)
        face, _ = play.dice.keep_one(1, 20)
        dice = (Die(20, attempt.face, attempt.face >= face), Die(20, face, face > attempt.face))
        resolving.resolve_area(play, [each.plan for each in attempts], max(face, attempt.face), dice)
        if attempt.plan.kind == "initiative":
            fight.begin_again_if_overtaken(play, self.who)

    def caption(self, table: Table) -> str:
        character = table.get(self.who, Character)
        attempt = rerollable(table, character)
        return f"Reroll {character.name}’s {_roll_name(table, attempt.plan) if attempt else 'roll'}, 1 XP"


def _roll_name(table: Table, plan: Plan) -> str:
    target = table.combatants.get(plan.target or 0)
    if target and plan.kind in ("attack", "defense"):
        return f"{plan.kind} {'on' if plan.kind == 'attack' else 'against'} {target.name}"
    return plan.kind


def _reverse(play: Play, attempt: LastRoll) -> None:
    """Put back what a roll cost and did."""
    plan = attempt.plan
    health.shift(play, plan.who, plan.cost)
    for pool, lost in attempt.lost.items():
        regained = min(lost, play.table.get(plan.who, Character).missing().get(pool, 0))
        health.shift(play, plan.who, {pool: regained})
    if attempt.dealt:
        foe = play.table.get(plan.target, Foe)
        foe_health.set_health(play, foe, foe.health + attempt.dealt)
    for rider in attempt.riders:
        if rider.condition:
            conditions.take_back(play, rider)
        else:
            health.give_back(play, rider)
    play.amounts.clear()
    if attempt.id:
        play.change(rerolled=(*play.table.rerolled, attempt.id))


class Intrude(Action, frozen=True, kw_only=True):
    """Offer a character a GM intrusion."""

    verb = "intrude"
    words = ("who", "text")
    prose = True

    who: Pc
    text: str = ""

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who, even_debilitated=True)
        options = (Option("accept", "Accept: 2 XP, one to pass on", 2), Option("refuse", "Refuse: pay 1 XP", 1))
        play.leave(
            IntrusionCard(who=self.who, prompt="The GM intrudes on {who}.", options=options, text=self.text.strip())
        )
        text = f": {self.text.strip()}" if self.text.strip() else "."
        play.announce(f"The GM {mark('intrudes', 'accent')} on {character.mention}{text}", kind="story")

    @property
    def label(self) -> str:
        return "intrusion"


class IntrusionCard(CardKind, frozen=True, kw_only=True, tag="intrusion"):
    text: str = ""

    keys = ("to",)
    draws = COMPLICATIONS

    @property
    def quoted(self) -> str:
        return self.text

    def open_options(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        xp = table.get(self.who, Character).xp
        return tuple(option for option in self.options if option.id == "accept" or xp >= option.amount)

    def _others(self, table: Table) -> list[Character]:
        return [other for other in table.present(Character) if other.id != self.who]

    def ask(self, form: Form, scene: Scene) -> Reply:
        others = self._others(scene.table)
        return {"to": form.someone("to", "Pass 1 to", others).name} if others else {}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option and self.who
        character, others = play.table.get(self.who, Character), self._others(play.table)
        if option.id == "refuse":
            _spend(play, character, option.amount, "Refusing")
            play.announce(f"{character.mention} refuses the intrusion.", f"costs {option.amount} XP")
        elif not others:
            _award(play, self.who, option.amount)
        elif "to" in reply or len(others) == 1:
            friend = pick(
                reply.get("to", others[0].name), ((one.name, one) for one in others), "other character called"
            )
            _award(play, self.who, option.amount - 1)
            _award(play, friend.id, 1, f" from {character.mention}")
        else:
            raise Refusal("Say who gets the second point, as to=NAME.")


def _is_combat(skill: str) -> bool:
    words = {"attack", "attacks", "defense", "defence", "weapon", "weapons", "melee", "ranged", "bow", *SIZES}
    return skill in words or skill.rpartition("-")[2] in words - {"bow", *SIZES}


class Advance(Action, frozen=True, kw_only=True):
    """Buy a step for 4 XP: pools (points=2,1,1), edge (pool=), effort, training (skill=) or other (gain=)."""

    verb = "advance"
    words = ("who", "step")

    who: Pc
    step: Step
    points: tuple[int, ...] = ()
    pool: Pool | None = None
    skill: str = ""
    gain: OtherGain | None = None

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who, even_debilitated=True)
        if self.step in character.steps:
            raise Refusal(f"{character.name} has already taken the {self.step} step in this tier.")
        by_the_book = play.switch("advancement") == "book"
        if self.step == "other" and not by_the_book:
            raise Refusal("The other step is only for the house rule advancement=book.")
        if self.step == "training" and by_the_book and _is_combat(skills.resolve(character, self.skill)):
            raise Refusal("By the book, the training step cannot buy an attack or a defense.")
        character, gain = self._take(_spend(play, character, STEP_COST, "A step"))
        character = play.put(character, steps=(*character.steps, self.step))
        play.game.recount(play, self.who)
        play.announce(f"{character.mention} advances: {mark(gain, 'good')}.", f"costs {STEP_COST} XP", kind="story")
        play.add_fact(Fact("advances", people(character), words=(gain,)))
        if self.step == "other" and self.gain == "ability":
            play.leave(new_tier.NewTierCard(who=self.who, prompt="{who} learns one more ability."))
        if len(character.steps) >= len(STEPS) and character.tier < TOP_TIER:
            character = play.put(play.table.get(self.who, Character), tier=character.tier + 1, steps=())
            play.announce(f"{character.mention} reaches {mark(f'tier {character.tier}', 'good')}.", kind="story")
            play.add_fact(Fact("tier", people(character), character.tier))
            new_tier.bring_abilities(play, character)

    def _take(self, character: Character) -> tuple[Character, str]:
        if self.step == "effort":
            return replace(character, effort_steps=character.effort_steps + 1), "a higher effort cap"
        if self.step == "edge":
            if not self.pool:
                raise Refusal("Say which edge rises, as pool=might.")
            raised = {f"{self.pool}_edge": character.edge(self.pool) + 1}
            return replace(character, **raised), f"{self.pool.capitalize()} edge +1"
        if self.step == "training":
            return self._train(character)
        if self.step == "other":
            return self._other(character)
        if len(self.points) != len(POOLS) or min(self.points) < 0 or sum(self.points) != POOL_POINTS:
            raise Refusal(f"Share exactly {POOL_POINTS} points among Might, Speed and Intellect, as points=2,1,1.")
        gains = dict(zip(POOLS, self.points, strict=True))
        grown = {key: getattr(character, key) + gains[pool] for pool in POOLS for key in (pool, f"max_{pool}")}
        return replace(character, **grown), health.moved(gains)

    def _other(self, character: Character) -> tuple[Character, str]:
        if not self.gain:
            raise Refusal("Say what the step buys, as gain=armor, gain=recovery or gain=ability.")
        if self.gain == "ability":
            return character, "one more ability"
        gained = _GAINS[self.gain]
        name = bestiary.apart(gained.name, {folded(known.name) for known in character.abilities})
        return traits.with_ability(character, replace(gained, name=name), {}), gained.text.rstrip(".").lower()

    def _train(self, character: Character) -> tuple[Character, str]:
        if not (skill := skills.resolve(character, self.skill)):
            raise Refusal("Say which skill is trained, as skill=climbing.")
        known = {other: level for other, level in character.skills.items() if other != skill}
        if level := skills.raised(character.skills.get(skill)):
            known[skill] = level
        trained = replace(character, skills=known)
        if sum(a for a, _ in skills.standing(trained, skill)) == sum(a for a, _ in skills.standing(character, skill)):
            raise Refusal(f"{character.name} can get no better at {spaced(skill)}.")
        return trained, f"training in {spaced(skill)}"

    def caption(self, table: Table) -> str:
        return f"Buy {self._take(table.get(self.who, Character))[1]}, {STEP_COST} XP"

    @property
    def label(self) -> str:
        return "advancement"
