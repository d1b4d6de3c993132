"""Rolls that the GM calls for, and checks that wait for the GM's difficulty. Players are not told it (T15)."""

from msgspec.structs import replace

from rules.core.action import Action, Advice, Enemy, Fighter, Offer, Pc
from rules.core.form import Choice, Form
from rules.core.log import Wording
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Combatant, Option, Table
from rules.cypher.catalogue import POOLS, Pool
from rules.cypher.character import health, skills
from rules.cypher.difficulty import ask_difficulty, read_difficulty
from rules.cypher.foe_attacks import foe_attack
from rules.cypher.records import Character, Foe
from rules.cypher.rolls import planning
from rules.cypher.rolls.checks import Check, RollCard
from rules.cypher.rolls.defense import Defend
from rules.refusal import Refusal, within
from rules.shared import distance, foes, roster
from rules.shared.cards import CardKind, Reply, waiting
from rules.words import MAX_NUMBER, counted, listed, whole


def _can_roll(character: Character, defends: bool) -> bool:
    return not character.absent and (defends or character.state != "debilitated")


def _are_together(table: Table, one: Combatant, other: Combatant) -> bool:
    return distance.between(table, one, other).range == distance.IMMEDIATE


def in_area(table: Table, who: int, attack: str, aimed_at: Combatant | None = None) -> tuple[int, ...]:
    """For an area attack, the characters and allies at immediate range of one, by default the nearest (C28)."""
    foe = table.get(who, Foe)
    allies = [ally for ally in table.standing_allies() if not ally.hidden]
    friends: list[Combatant] = [*table.present(Character), *allies]
    if not (friends and foe_attack(foe, attack).area):
        return ()
    middle = aimed_at or min(friends, key=lambda friend: distance.between(table, friend, foe))
    return tuple(friend.id for friend in friends if _are_together(table, friend, middle))


class Call(Action, frozen=True, kw_only=True):
    """Call for a check, or a defense against=FOE, from everyone or from who=NAME,NAME. An ally gets only its bonus=."""

    verb = "call"
    words = ("pool", "difficulty")
    readers = {"difficulty": read_difficulty}
    pool: Pool
    difficulty: int | None = None
    who: tuple[Fighter, ...] = ()
    skill: str = ""
    against: Enemy | None = None
    attack: str = ""
    bonus: int = 0
    assets: int = 0
    into: Pool | None = None
    ranged: bool | None = None

    def apply(self, play: Play) -> None:
        if self.against and not self.who and (struck := in_area(play.table, self.against, self.attack)):
            replace(self, who=struck).apply(play)
            return
        defends = self.against is not None or skills.skill_id(self.skill).endswith("-defense")
        allies = [foes.engage_ally(play, who) for who in self.who if isinstance(play.table.combatants.get(who), Foe)]
        if allies and not self.against:
            raise Refusal(f"{allies[0].name} is an ally, and rolls only to attack or defend.")
        named = [who for who in self.who if all(ally.id != who for ally in allies)]
        called = [health.able(play.table, who, even_debilitated=defends) for who in named]
        if not self.who:
            called = [one for one in play.table.present(Character) if _can_roll(one, defends)]
        if not (called or allies):
            raise Refusal("Nobody here can roll.")
        skill, attack = skills.skill_id(self.skill), ""
        on_card = skills.roll_name(self.pool, skill)
        asked = listed(one.mention for one in (*called, *allies))
        text = f"The GM calls for {on_card} from {asked}."
        planning.assets(self.assets)
        if not self.against and (self.into or self.ranged is not None):
            raise Refusal("Only a defense against a foe takes into= or ranged=.")
        if self.difficulty is not None:
            within(self.difficulty, 0, MAX_NUMBER, "The difficulty")
        if self.against:
            if self.difficulty is not None:
                raise Refusal("A defense takes its difficulty from the foe, so give none.")
            foes.engage(play, self.against)
            foe = play.table.get(self.against, Foe)
            attack = foe_attack(foe, self.attack).name
            defense = f"{self.pool.capitalize()} defense against"
            on_card, text = f"{defense} {{target}}", f"The GM calls on {asked} for {defense} {foe.mention}."
        for character in called:
            roster.require_present(character)
            card = CallCard(
                who=character.id,
                target=self.against,
                prompt=f"{{who}} rolls {on_card}.",
                pool=self.pool,
                skill=skill,
                difficulty=self.difficulty,
                attack=attack,
                bonus=self.bonus,
                assets=self.assets,
                into=self.into,
                ranged=self.ranged,
            )
            play.leave(card)
        for ally in allies:
            play.leave(AllyDefenseCard(who=None, target=self.against, ally=ally.id, attack=attack, bonus=self.bonus))
        detail = attack if self.difficulty is None else f"difficulty {self.difficulty}"
        play.announce(text, detail, public=Wording(text))

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        calls = (card for card in table.cards if isinstance(card, CallCard))
        if self.against and any(card.target == self.against and card.who in self.who for card in calls):
            return Advice("Defenses against this foe are still waiting.", confirm=True, anyway="Yes, call again")
        return None

    def gm_advice(self, table: Table) -> Advice | None:
        if not (self.against and self.who):
            return None
        return Defend(who=self.who[0], foe=self.against, attack=self.attack, ranged=self.ranged).gm_advice(table)

    def caption(self, table: Table) -> str:
        if not (self.against and self.who):
            return ""
        return f"Call {counted(len(self.who), 'defense')} against {table.get(self.against, Foe).name}"


def instead_of(table: Table, action: Action) -> Advice | None:
    """Players are not told a foe's attacks (T15), so a defense that they roll unasked meets its plain one."""
    if not isinstance(action, Defend):
        return None
    defender, foe = table.combatants[action.who], table.get(action.foe, Foe)
    if not (action.attack or action.bonus or action.assets or action.ranged or action.into not in (None, "might")):
        return None
    if any(card.rolls and (card.subject, card.target) == (defender.id, foe.id) for card in waiting(table)):
        return None
    blow = foe_attack(foe, action.attack)
    call = Call(
        pool=action.pool or blow.defense,
        against=foe.id,
        attack=blow.name,
        who=(defender.id,),
        bonus=action.bonus,
        assets=action.assets,
        into=action.into,
        ranged=action.ranged,
    )
    gain = f"meets {blow.name}" if blow.name else "has your options"
    text = f"A player’s roll {gain} only if you ask."
    if action.help:
        text += " It will not have the help that you picked."
    return Advice(text, Offer(f"Ask {defender.name} to roll", call))


def _can_still_attack(foe: Foe, attack: str) -> bool:
    return foe.side == "foe" and not foe.out and attack in ("", *(known.name for known in foe.attacks))


class AllyDefenseCard(CardKind, frozen=True, kw_only=True, tag="ally_defense"):
    prompt: str = "{who} must roll a defense against {target}."
    ally: int
    attack: str = ""
    bonus: int = 0

    keys = ("bonus",)
    rolls = True

    @property
    def subject(self) -> int | None:
        return self.ally

    def applies(self, table: Table) -> bool:
        is_standing = any(ally.id == self.ally for ally in table.standing_allies())
        return is_standing and _can_still_attack(table.get(self.target, Foe), self.attack)

    def caption(self, table: Table, reply: Reply) -> str:
        return f"Defend against {table.get(self.target, Foe).name}"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert self.target
        bonus = self.bonus + whole(reply.get("bonus", "0"), "The bonus")
        Defend(who=self.ally, foe=self.target, attack=self.attack, bonus=bonus).apply(play)


class CallCard(RollCard, frozen=True, kw_only=True, tag="call"):
    """A check, or with a target a defense against that foe."""

    pool: Pool
    skill: str = ""
    difficulty: int | None = None
    attack: str = ""
    bonus: int = 0
    assets: int = 0
    """These two are the GM's, and any that come with the answer are added."""
    into: Pool | None = None
    ranged: bool | None = None

    def applies(self, table: Table) -> bool:
        defends = self.target is not None or self.skill.endswith("-defense")
        if self.target and not _can_still_attack(table.get(self.target, Foe), self.attack):
            return False
        return _can_roll(table.get(self.who, Character), defends)

    def ask(self, form: Form, scene: Scene) -> Reply:
        kinds = {"defense" if self.target else "check", *skills.with_groups([self.skill])}
        return self.ask_about(form, scene, self.pool, kinds)

    def caption(self, table: Table, reply: Reply) -> str:
        if self.target:
            return f"Defend against {table.get(self.target, Foe).name}"
        return f"Roll {skills.roll_name(self.pool, self.skill)}"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        given = {**self.given(reply), "pool": self.pool, "skill": self.skill}
        given["bonus"] += self.bonus
        given["assets"] += self.assets
        if self.target:
            Defend(foe=self.target, attack=self.attack, into=self.into, ranged=self.ranged, **given).apply(play)
        else:
            Check(difficulty=self.difficulty, veiled=True, **given).apply(play)


class Attempt(Action, frozen=True, kw_only=True):
    """A character wants to make a check, and waits for the GM to give its difficulty."""

    verb = "attempt"
    words = ("who", "pool")
    is_a_reaction = True
    who: Pc
    pool: Pool
    skill: str = ""

    def apply(self, play: Play) -> None:
        character = health.able(play.table, self.who)
        roster.require_present(character)
        if any(isinstance(card, DifficultyCard) and card.target == self.who for card in play.table.cards):
            raise Refusal(f"{character.name} is already waiting for the GM.")
        skill = skills.resolve(character, self.skill)
        roll = skills.roll_name(self.pool, skill)
        prompt = f"{{target}} wants to roll {roll}."
        play.leave(DifficultyCard(who=None, target=self.who, prompt=prompt, pool=self.pool, skill=skill))
        play.announce(f"{character.mention} asks the GM to roll {roll}.")

    def caption(self, table: Table) -> str:
        return f"Ask to roll {skills.roll_name(self.pool, skills.resolve(table.get(self.who, Character), self.skill))}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who


class DifficultyCard(CardKind, frozen=True, kw_only=True, tag="difficulty"):
    pool: Pool
    skill: str = ""

    keys = ("difficulty",)

    def applies(self, table: Table) -> bool:
        character = table.get(self.target, Character)
        return character.state != "dead" and _can_roll(character, False)

    def ask(self, form: Form, scene: Scene) -> Reply:
        return {"difficulty": str(ask_difficulty(form))}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert self.target
        difficulty = read_difficulty(reply["difficulty"]) if "difficulty" in reply else None
        Call(pool=self.pool, difficulty=difficulty, who=(self.target,), skill=self.skill).apply(play)


def ask(form: Form, scene: Scene) -> Action:
    table = scene.table
    standing = {form.key_of(foe): foe for foe in table.every(Foe) if foe.side == "foe" and not foe.out}
    up = form.key_of(table.active) if table.active else ""
    choices = [Choice("", "A check"), *(Choice(key, f"Defense against {foe.name}") for key, foe in standing.items())]
    foe = standing.get(form.choose_someone("against", "Call for", choices, up))
    if not foe:
        form.new_row()
        pool, difficulty = form.word("pool", "Pool", POOLS), ask_difficulty(form)
        form.new_row()
        skill = form.text("skill", "Skill", hint="perception, climbing, intellect defense…")
        who = form.several(table.present(Character))
        return _with_aids(form, Call(pool=pool, difficulty=difficulty, skill=skill, who=who))
    attacks = [Choice("", "Plain attack"), *(Choice(one.name, one.name) for one in foe.attacks)]
    attack = form.choose("attack", "", attacks, menu=True) if foe.attacks else ""
    form.new_row()
    blow = foe_attack(foe, attack)
    # A key for each attack, so that choosing another shows the defense that it calls for.
    pool = form.word(f"defense {attack}".strip(), "Defense", POOLS, blow.defense)
    friends: list[Combatant] = [*table.present(Character), *table.standing_allies()]
    aimed_at = next((one for one in friends if one.id == scene.actor), None)
    chosen = [
        one.id for one in friends if one is aimed_at or (blow.area and aimed_at and _are_together(table, one, aimed_at))
    ]
    return _with_aids(form, Call(pool=pool, against=foe.id, attack=attack, who=form.several(friends, chosen)))


def _with_aids(form: Form, call: Call) -> Call:
    form.new_row()
    return replace(call, **planning.ask_assets_and_bonus(form))
