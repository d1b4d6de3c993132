"""From rows with their ranges, their weights or neither, to a table that has been checked."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign.notebook import table_rows
from rules.campaign.notebook.table_reading.ranges import Numbered
from rules.core.notebook import Row
from rules.dice.grammar import MAX_SIDES
from rules.refusal import Refusal
from rules.words import counted, first_few, shortened

_DIGIT_DICE = re.compile(r"1?d(([2-9])\2{1,2})")
_WEIGHT = re.compile(r"[x×]? ?([0-9]{1,9}(?:[.,][0-9]{1,2})?) ?[x×%]?")
_SUM = re.compile(r"\W*(?:grand )?(?:totals?|sum)\W*", re.IGNORECASE)


class Read(Struct, frozen=True):
    die: str
    rows: tuple[Row, ...]
    remarks: tuple[str, ...] = ()
    """Each choice that was made in reading it."""
    may_have_heading: bool = False
    """Its first row was taken as a result, and may be none."""

    def noting(self, *remarks: str) -> "Read":
        return replace(self, remarks=(*self.remarks, *filter(None, remarks)))

    @property
    def doubts(self) -> tuple[str, ...]:
        heading = f"Its first row, “{shortened(self.rows[0].text, 40)}”, is read as a result, but may be a heading."
        if len(self.rows) == 1:
            return ("It has one row, so every draw is the same. Put each result on a line of its own.", *self.remarks)
        return (heading, *self.remarks) if self.may_have_heading else self.remarks


def quoted(texts: Sequence[str]) -> str:
    return first_few([f"“{shortened(text.rstrip('.'), 40)}”" for text in texts], 3)


def goes_below_zero(die: str) -> bool:
    return bool(die) and table_rows.totals(die)[0] < 0


def _tidy(die: str) -> str:
    return "".join(die.lower().split()).replace("df", "dF")


def _as_digits(die: str) -> str:
    """d66 is two d6 read as tens and units. Empty for any other kind of dice."""
    found = _DIGIT_DICE.fullmatch(die)
    places = ("*100", "*10", "")[-len(found[1]) :] if found else ()
    return "+".join(f"d{die[-1]}{place}" for place in places)


def _checked(die: str, rows: Sequence[Row]) -> Read:
    table_rows.check(die, rows)
    return Read(die, tuple(rows))


def ranged(entries: Sequence[Numbered], die: str) -> Read:
    table_rows.check_count(len(entries))
    if all(entry.spans == ((1, 1),) for entry in entries):
        # Markdown lets every item of a list be numbered 1.
        return plain([entry.text for entry in entries], die)
    ends = [end for entry in entries for span in entry.spans for end in span if end is not None]
    die = _tidy(die)
    if (digits := _as_digits(die)) and min(ends) >= table_rows.totals(digits)[0]:
        die = digits
    if not die and min(ends) > 1 and all(low is not None for entry in entries for low, _ in entry.spans):
        likely = {(2, 12): "2d6", (3, 18): "3d6", (2, 8): "2d4", (11, 66): "d66"}.get((min(ends), max(ends)))
        if likely:
            raise Refusal(
                f"The rows have a gap: none has 1 of 1d{max(ends)}. If they are for {likely}, name those dice."
            )
    die = die or f"1d{max(*ends, 1)}"
    possible = table_rows.totals(die)
    rows = [row for entry in entries for row in _rows(entry, possible[0], possible[-1])]
    return _checked(die, sorted(rows, key=lambda row: row.low))


def _rows(entry: Numbered, least: int, most: int) -> list[Row]:
    """'1,2,3,6' is two rows."""
    rows: list[Row] = []
    for low, high in entry.spans:
        if low is None:
            low = least if high is None else min(least, high)
        if high is None:
            high = max(low, most)
        if rows and rows[-1].high + 1 == low:
            low = rows.pop().low
        rows.append(Row(low, high, entry.text))
    if not entry.text:
        raise Refusal(f"The row {table_rows.span(rows[0].low, rows[0].high)} has a range and no words.")
    return rows


def plain(texts: Sequence[str], die: str) -> Read:
    if not texts:
        raise Refusal("A table needs at least one row.")
    table_rows.check_count(len(texts))
    die = _tidy(die) or f"1d{len(texts)}"
    if (digits := _as_digits(die)) and len(table_rows.totals(digits)) == len(texts):
        die = digits
    possible = table_rows.totals(die)
    if len(possible) != len(texts):
        raise Refusal(
            f"{die} has {counted(len(possible), 'total')}, and the table has {counted(len(texts), 'row')}: "
            "give each row a range, or leave out the dice."
        )
    return _checked(die, [Row(total, total, text) for total, text in zip(possible, texts, strict=True)])


def weighted(entries: Sequence[tuple[str, str]], die: str) -> Read:
    """Each entry is a weight or a percentage, and its words."""
    table_rows.check_count(len(entries))
    weights = [_weight(*entry) for entry in entries]
    if len(entries) > 1 and _SUM.fullmatch(entries[-1][1]) and 2 * weights[-1] == sum(weights):
        return weighted(entries[:-1], die).noting("Its last row is the sum of the weights, and is left out.")
    if any("%" in weight for weight, _ in entries) and sum(weights) != 100:
        raise Refusal(f"Its chances add up to {float(sum(weights)):g}%, not 100%. Mend them, or write weights.")
    scale = lcm(*(weight.denominator for weight in weights))
    shares = [int(weight * scale) for weight in weights]
    if sum(shares) > MAX_SIDES:
        common = gcd(*shares)
        shares = [share // common for share in shares]
    if not 0 < sum(shares) <= MAX_SIDES:
        raise Refusal(f"Its weights need a die of {sum(shares):,} sides, and a die has 1 to {MAX_SIDES:,}.")
    if die and _tidy(die).removeprefix("1").replace("%", "100") != f"d{sum(shares)}":
        raise Refusal(f"Its weights add up to {sum(shares)}, so it cannot be drawn with {die}: leave out the dice.")
    rows: list[Row] = []
    for share, (_, text) in zip(shares, entries, strict=True):
        if share:
            low = rows[-1].high + 1 if rows else 1
            rows.append(Row(low, low + share - 1, text))
    never = [text for share, (_, text) in zip(shares, entries, strict=True) if not share]
    read = _checked(f"1d{sum(shares)}", rows)
    return read.noting(f"Left out, with a weight of 0: {quoted(never)}." if never else "")


def _weight(cell: str, text: str) -> Fraction:
    if not text:
        raise Refusal(f"The row with the weight “{shortened(cell, 20)}” has no words.")
    if not (found := _WEIGHT.fullmatch(cell.strip("*_`"))):
        what = f"“{shortened(cell, 20)}” is no number such as 3 or 25%" if cell else "it has no weight"
        raise Refusal(f"The row “{shortened(text, 40)}” cannot be read: {what}.")
    return Fraction(found[1].replace(",", "."))


def with_title_dice(read: Callable[[str], Read], dice: str) -> Read:
    """A title's dice may be no more than words, as in '2d6 goblins', so they count only if the rows fit them."""
    try:
        return read(dice)
    except Refusal as refusal:
        if not dice:
            raise
        try:
            return read("").noting(f"Its title names {dice}, which its rows do not fit.")
        except Refusal:
            raise refusal from None
