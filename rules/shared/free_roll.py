"""Free rolls at the table (T6). Every launch loads this, and the dice grammar only when one is made."""

import re

from rules.core.action import Action, Pc
from rules.core.form import Choice, Form
from rules.core.play import Play
from rules.core.scene import Mode, Scene, Sentence
from rules.core.table import Character, Roll, Table
from rules.dice.faces import Die, told
from rules.refusal import Refusal
from rules.words import dotted, mark, shortened

_PLAIN = r"[0-9]*d(?:4|6|8|10|12|20|%)(?:[+-][0-9]+)?"


class FreeRoll(Action, frozen=True, kw_only=True):
    """Roll any dice, such as 3d6+2."""

    verb = "roll"
    words = ("expression",)
    prose = True

    expression: str
    secret: bool = False
    who: Pc | None = None

    def apply(self, play: Play) -> None:
        from rules.dice import notation, rolling

        typed = notation.read(self.expression)
        total, dice = rolling.roll(typed.expression, play.dice)
        written = f"{typed.written} ({typed.comment})" if typed.comment else typed.written
        secret = self.secret or typed.secret
        detail = told(dice, play.dice.typed)
        title = f"{play.table.get(self.who, Character).name} rolls {written}" if self.who else f"Roll of {written}"
        roll = Roll(title=title, dice=dice, meaning=str(total), total=total, tone="accent")
        play.show(roll, None if secret else "", test=False)
        told_of = f"{play.table.get(self.who, Character).mention} rolls {written}" if self.who else title
        text = f"{told_of}: {mark(str(total), 'accent')}."
        play.log(text, detail, secret=secret)

    def caption(self, table: Table) -> str:
        return f"Roll {shortened(self.expression, 24)}"

    def dice(self) -> tuple[Die, ...]:
        from rules.dice import notation
        from rules.dice.expression import pools

        return tuple(Die(pool.sides, 0) for pool in pools(notation.parse(self.expression)) for _ in range(pool.count))

    def outlook(self) -> str:
        """How it was read, unless it is plain dice, and its odds."""
        from rules.dice import notation
        from rules.dice.wording import in_words

        typed = notation.read(self.expression)
        if re.fullmatch(_PLAIN, self.expression):
            return self._odds()
        comment = f"“{typed.comment}” is a comment" if typed.comment else ""
        return dotted(in_words(typed.expression), comment, "secret" if typed.secret else "", self._odds())

    def _odds(self) -> str:
        """The exact odds in a few words, or why they are declined."""
        from rules.dice import notation
        from rules.dice.odds import QUICK, odds

        try:
            chances = odds(notation.parse(self.expression), QUICK)
        except Refusal as refusal:
            return str(refusal)
        mean = sum(total * chance for total, chance in chances.items())
        likeliest = max(chances, key=lambda total: chances[total])
        peak = f"{float(chances[likeliest]):.1%}"
        shape = f"each {peak}" if len(set(chances.values())) == 1 else f"most often {likeliest} ({peak})"
        return f"{min(chances)} to {max(chances)} · average {float(mean):.4g} · {shape}"


def _ask(form: Form, scene: Scene) -> Action:
    die = form.choose("die", "Dice", [Choice(f"d{sides}", f"d{sides}") for sides in (4, 6, 8, 10, 12, 20, "%")], "d20")
    form.new_row()
    count, plus = form.number("count", "Count", 1, 1, 100), form.number("plus", "Add", 0, -100, 100)
    form.new_row()
    typed = form.text("expression", "Or type", hint="4d6dl1, 2d20kh1+5…", gm_only=True)
    picked = f"{count}{die}" if count > 1 else die
    if plus:
        picked += f"{plus:+}"
    secret = form.toggle("secret", "Secret", gm_only=True)
    return FreeRoll(expression=typed or picked, secret=secret, who=scene.actor if form.for_players else None)


FREE_ROLL = Mode(
    "free",
    "Free roll",
    _ask,
    keeps=("die", "count", "plus", "expression", "secret"),
    sentence=Sentence(words={"die": "", "expression": "or"}, chips=("die",), rare=("secret",)),
)
