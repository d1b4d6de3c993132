"""Levelling up when a goal is resolved (D10)."""

from rules.core.facts import Fact, people
from rules.core.form import Form
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Option, Table
from rules.d4.creation import learn
from rules.d4.records import MAX_STAT, STATS, Ability, Character
from rules.refusal import Refusal
from rules.shared import names
from rules.shared.cards import CardKind, Reply
from rules.words import dotted, mark, yes


def level_up(play: Play) -> None:
    for character in play.table.every(Character):
        if character.state != "dead":
            hp = character.hp + 1 if character.hp else 0
            after = play.put(character, level=character.level + 1, max_hp=character.max_hp + 1, hp=hp)
            text = f"{character.mention} reaches {mark(f'level {after.level}', 'good')}."
            play.announce(text, f"maximum health {character.max_hp} → {after.max_hp}", kind="story")
            play.add_fact(Fact("level", people(after), after.level))
            play.leave(LevelUpCard(who=character.id, prompt=f"{{who}} is level {after.level}. Raise a stat."))


def _learn(play: Play, character: Character, reply: Reply) -> str:
    """Returns the ability's words, if the reply has any."""
    if text := " ".join(reply.get("ability", "").split()):
        long = len(text) > names.MAX_NAME
        learn(play, character.id, Ability(name=f"{text[:40]}…", text=text) if long else Ability(name=text))
    return text


class LevelUpCard(CardKind, frozen=True, kw_only=True, tag="level_up"):
    keys = ("ability", "later", "proposal")

    def open_options(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        character = table.get(self.who, Character)
        low = [stat for stat in STATS if character.stat(stat) < MAX_STAT]
        raises = tuple(
            Option(stat, f"{stat.capitalize()} {character.stat(stat) + 1}", 1, for_good=True) for stat in low
        )
        return raises or (Option("none", "No stat can rise"),)

    def ask(self, form: Form, scene: Scene) -> Reply:
        if form.for_players:
            hint = "Propose one, or leave it to write with the GM"
            return {"later": "yes", "proposal": form.text("proposal", "New ability", hint=hint, prose=True)}
        return {"ability": form.text("ability", "", hint="New ability")}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        character = play.table.get(self.who, Character)
        if option.id in STATS:
            play.put(character, **{option.id: getattr(character, option.id) + option.amount})
        text = _learn(play, character, reply)
        proposal = " ".join(reply.get("proposal", "").split())
        if proposal and not text:
            prompt = "{target} proposes a new ability."
            play.leave(NewAbilityCard(who=None, target=character.id, prompt=prompt, proposal=proposal))
        elif yes(reply.get("later", "no"), "later") and not text:
            play.leave(NewAbilityCard(who=None, target=character.id))
        raised = option.label if option.id in STATS else ""
        waits = "the GM has the proposed ability" if proposal else ""
        gains = dotted(raised, f"new ability: {text}" if text else waits)
        play.announce(f"{character.mention} grows from the experience.", gains, kind="story")
        play.add_fact(Fact("advances", people(character), words=tuple(filter(None, (raised, text)))))


class NewAbilityCard(CardKind, frozen=True, kw_only=True, tag="new_ability"):
    """The GM's half of a level-up whose stat the player has chosen."""

    prompt: str = "{target} has a new ability to write with you."
    proposal: str = ""
    """The player's own words for it (T31)."""

    keys = ("ability",)

    def ask(self, form: Form, scene: Scene) -> Reply:
        return {"ability": form.text("ability", "", self.proposal, hint="New ability")}

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        character = play.table.get(self.target, Character)
        if not (text := _learn(play, character, {"ability": self.proposal} | reply)):
            raise Refusal("Write the ability first, as ability=TEXT.")
        play.announce(f"{character.mention} has a new ability.", text, kind="story")
        play.add_fact(Fact("advances", people(character), words=(text,)))
