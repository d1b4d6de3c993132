"""The GM's intrusions, which a player takes or pays to refuse (C23)."""

from rules.core.action import Action, Pc
from rules.core.form import Form
from rules.core.notebook import COMPLICATIONS
from rules.core.play import GameRules, Play
from rules.core.scene import Scene
from rules.core.table import Option, Table
from rules.cypher.character import health
from rules.cypher.records import Character
from rules.cypher.rolls import experience
from rules.refusal import Refusal
from rules.shared.cards import CardKind, Reply
from rules.words import mark, pick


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
            experience.spend(play, character, option.amount, "Refusing")
            play.announce(f"{character.mention} refuses the intrusion.", f"costs {option.amount} XP")
        elif not others:
            experience.award(play, self.who, option.amount)
        elif "to" in reply or len(others) == 1:
            friend = pick(
                reply.get("to", others[0].name), ((one.name, one) for one in others), "other character called"
            )
            experience.award(play, self.who, option.amount - 1)
            experience.award(play, friend.id, 1, f" from {character.mention}")
        else:
            raise Refusal("Say who gets the second point, as to=NAME.")
