"""Drawing from a random table (T23)."""

import re
from bisect import bisect_left
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from rules.campaign.notebook import page_tables, pages, random_tables, shelves, table_rows
from rules.core.action import Action
from rules.core.limits import MAX_TEXT
from rules.core.log import Wording
from rules.core.notebook import RandomTable, Row
from rules.core.play import Play
from rules.core.table import Roll
from rules.dice import notation, rolling
from rules.dice.expression import pools
from rules.dice.faces import MAX_DICE, Die, told
from rules.refusal import Refusal, within
from rules.shared import links
from rules.text import link_marks, secrets
from rules.text.stand_ins import MARK, STAND_IN, stand_in
from rules.words import counted, mark, shortened

MAX_DEPTH = 20
MOST_AT_ONCE = 20

_OTHERS_ROLL = (
    r"`dice(?:-mod)?: *(?P<coded>[^`]{1,200})`|\[\[(?P<chat>/[a-z]{1,10} [^\]]{1,200})\]\](?:\{[^{}]{0,200}\})?"
)
"""As Obsidian's Dice Roller and Foundry write one. Roll20's [[1d4]] is found as a link."""
_ROLL_OR_LINK = re.compile(f"{table_rows.ROLL.pattern}|{_OTHERS_ROLL}|{link_marks.WIKI.pattern}")


class Drawn(NamedTuple):
    text: str
    for_players: str


def _is_roll(text: str) -> bool:
    """'[[D20 Inn]]' is a link."""
    with suppress(Refusal):
        roll = notation.read(text)
        return any(pools(roll.expression)) and (not roll.comment or text.startswith("/") or "#" in text)
    return False


class Drawing:
    """One draw, with all the rolls and further draws that its rows ask for."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._tables = {links.key(one.name): one for one in random_tables.every(play.game, play.table)}
        self._count = 0
        self.rolls: list[tuple[Die, ...]] = []

    def several(self, table: RandomTable, times: int, repeats: bool) -> list[Drawn]:
        different = len({row.text for row in table.rows})
        if not repeats and times > different:
            raise Refusal(f"{table.name} has only {counted(different, 'result')}, so {times} cannot all differ.")
        results: list[Drawn] = []
        had: set[str] = set()
        for _ in range(times):
            row = self._row(table)
            while row.text in had:
                row = self._instead_of(row, table, had)
            results.append(self._filled(table, row, 1))
            had.update(() if repeats else [row.text])
        return results

    def _row(self, table: RandomTable) -> Row:
        total = self._roll(table.die)
        return next(row for row in table.rows if row.low <= total <= row.high)

    def _instead_of(self, repeated: Row, table: RandomTable, had: set[str]) -> Row:
        """Real dice are rolled again. The program goes straight to one of the other rows, with the same odds."""
        dice = self._play.dice
        if dice.typed:
            if not dice.has_more():
                raise Refusal(f"“{shortened(repeated.text, 40)}” has come up twice: roll {table.die} again for it.")
            return self._row(table)
        chances = table_rows.chances(table) or [Fraction(1)] * len(table.rows)
        left = [(row, chance) for row, chance in zip(table.rows, chances, strict=True) if row.text not in had]
        scale = lcm(*(chance.denominator for _, chance in left))
        edges = list(accumulate(int(chance * scale) for _, chance in left))
        if not edges[-1]:
            raise Refusal(f"{table.die} can give no other result of {table.name}.")
        self.rolls.pop()
        return left[bisect_left(edges, min(dice.roll(edges[-1]), edges[-1]))][0]

    def _filled(self, table: RandomTable, row: Row, depth: int) -> Drawn:
        filled: list[Drawn] = []

        def set_aside(found: re.Match[str]) -> str:
            drawn = self._filled_in(found, depth)
            filled.extend([drawn] if drawn else [])
            return stand_in(len(filled) - 1) if drawn else found[0]

        # Each row's secrets are read on their own, before another's words are put into it (T27).
        frame = _ROLL_OR_LINK.sub(set_aside, row.text)
        worded = link_marks.WIKI.sub(lambda link: link["words"] or link["target"], frame)
        text = STAND_IN.sub(lambda place: filled[int(place[1])].text, worded)
        if len(text) > MAX_TEXT:
            raise Refusal(f"A draw can come to at most {MAX_TEXT:,} characters, and {table.name} goes past that.")
        public = STAND_IN.sub(lambda place: filled[int(place[1])].for_players, secrets.for_players(frame))
        return Drawn(text, re.sub(r" +(?=[ .,](?: |$))|(?<= ) +", "", public).strip())

    def _filled_in(self, found: re.Match[str], depth: int) -> Drawn | None:
        """None for a link to anything but a table, and for what only looks like a roll."""
        if found["roll"]:
            return self._total(found["roll"])
        if MARK in found[0]:
            return None
        # Dice Roller puts its options after a bar.
        written = (found["coded"] or found["chat"] or found["target"]).partition("|")[0].strip()
        if further := self._tables.get(links.key(written.strip("[]") if found["coded"] else written)):
            if depth == MAX_DEPTH:
                raise Refusal(f"A draw can go at most {MAX_DEPTH} tables deep, and {further.name} leads on past that.")
            return self._filled(further, self._row(further), depth + 1)
        return self._total(written) if _is_roll(written) else None

    def _total(self, expression: str) -> Drawn:
        total = str(self._roll(expression))
        return Drawn(total, total)

    def _roll(self, expression: str) -> int:
        total, dice = rolling.roll(notation.parse(expression), self._play.dice)
        self.rolls.append(dice)
        self._count += max(len(dice), 1)
        if self._count > MAX_DICE:
            raise Refusal(f"One draw can roll at most {MAX_DICE:,} dice, and this one goes past that.")
        return total


class Draw(Action, frozen=True, kw_only=True):
    """Draw from a random table, or one in a page=, for the GM alone unless public=yes. times=3 draws three results."""

    verb = "draw"
    words = ("table",)
    prose = True

    table: str
    public: bool = False
    times: int = 1
    repeats: bool = True
    page: str = ""
    given: RandomTable | None = None
    """The table itself, from the button that stands over it in a page."""

    def _meant(self, play: Play) -> RandomTable:
        if self.page:
            page = pages.named(play.table, self.page)
            return shelves.named(page_tables.every(page), self.table, f"table in {page.name}")
        return self.given or random_tables.named(play.game, play.table, self.table)

    def apply(self, play: Play) -> None:
        table, drawing = self._meant(play), Drawing(play)
        results = drawing.several(table, within(self.times, 1, MOST_AT_ONCE, "The number of results"), self.repeats)
        drawn, readable = (_one_after_another(texts) for texts in zip(*results, strict=True))
        if len(drawn) > MAX_TEXT:
            raise Refusal(f"A draw can come to at most {MAX_TEXT:,} characters: draw fewer results at once.")
        play.change(drawn=drawn, drawn_for_players=readable)
        dice = tuple(die for roll in drawing.rolls for die in roll)
        play.show(Roll(title=f"Draw from {table.name}", dice=dice, meaning=shortened(drawn, 30)), None, test=False)
        text = f"{mark(table.name, 'name')}: {mark(drawn, 'accent')}"
        each = "; ".join(told(roll, play.dice.typed and not place) for place, roll in enumerate(drawing.rolls) if roll)
        detail = shortened(each, 200)
        if self.public and readable:
            # The table's name and dice stay the GM's: they would tell what else might have come.
            play.announce(text, detail, public=Wording(f"Drawn: {mark(readable, 'accent')}"))
        else:
            play.confide(text, detail)


def _one_after_another(texts: tuple[str, ...]) -> str:
    told = [text for text in texts if text]
    return "; ".join([*(text.removesuffix(".") for text in told[:-1]), *told[-1:]])
