"""What was read from a file, with all that was skipped or looks doubtful."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from gmdesk.storage.writing import write_whole
from rules.campaign.bestiary import MAX_ENTRIES
from rules.campaign.encounters import Prepared
from rules.campaign.imported_records import Stash
from rules.campaign.notebook.additions import Additions
from rules.core.limits import MAX_TEXT, check_values
from rules.core.table import Character, Foe
from rules.refusal import Refusal, within
from rules.shared import names
from rules.words import MAX_NUMBER, UNPRINTABLE, folded

Record = Character | Foe | Prepared

_BLANKS = ("", "-", "–", "—", "n/a", "na", "null")
_SMALL_WORDS = ("of", "the", "and", "in", "on", "a", "an", "to", "is", "are")
_DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}\b.*|[0-9]{1,2}(?:-|\. ?)[a-zä]{3}|[a-z]{3}-[0-9]{2}")
_NUMBER = r"[0-9]{1,3}(?:[, ][0-9]{3}){1,5}(?![0-9])|[0-9]{1,18}"
_CLEAN = re.compile(rf"(?:(?:level|lvl|lv)\.? ?|\+)?([-−]?(?:{_NUMBER}))(?:[.,]0{{1,2}})? ?(?:points?|pts?\.?|hp)?")
_DICE = re.compile(r"([0-9]{0,4})d([0-9]{1,4})(?: ?([+-]) ?([0-9]{1,4}))?")


def cleaned(value: object) -> str:
    """Any plain value as text that a campaign can hold."""
    text = str(value) if isinstance(value, str | int | float) else ""
    return UNPRINTABLE.sub("", "\n".join(text.splitlines())).replace("\ufeff", "").strip()


def quoted(value: object, most: int = 60) -> str:
    text = " ".join(cleaned(str(value)[:200]).split())
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def recased(name: str) -> str:
    """'WOLF, BIG BAD' as 'Wolf, Big Bad'."""

    def word(found: re.Match[str]) -> str:
        if re.fullmatch("AI|[IVX]{2,4}", found[0]):
            return found[0]
        before = name[: found.start()]
        small = found[0].lower() in _SMALL_WORDS and before.endswith(" ")
        return found[0].lower() if small or re.search(r"\w[('’]$", before) else found[0].capitalize()

    return re.sub(r"[^\W\d_]+", word, name) if name.isupper() else name


def paragraphs(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and folded(value.strip()) in _BLANKS)


class EntryWarnings(list[str]):
    """The sentences about one entry. Its methods read a value, and add one whenever they have to choose."""

    stated: frozenset[str] | None = None
    """The fields of a character that its file speaks of, if that is not all of them."""

    def name(self, value: object) -> str:
        if not cleaned(value):
            raise Refusal("It has no name.")
        return names.tidy(cleaned(value))

    def text(self, text: str, what: str = "Its text") -> str:
        if len(text) > MAX_TEXT:
            self.append(f"{what} is cut to {MAX_TEXT:,} characters.")
        return text[:MAX_TEXT].strip()

    def figure(self, value: object, what: str, default: int | None = None, *, vital: bool = False) -> int:
        """`default` stands in for a blank, and unless the figure is `vital` for words without a number."""
        text = "" if is_blank(value) else folded(" ".join(unicodedata.normalize("NFKC", str(value)[:200]).split()))
        # Neither a date nor a spreadsheet's error, such as #DIV/0!, has a figure in it.
        readable = text if isinstance(value, str | int | float) and not text.startswith("#") else ""
        if found := _CLEAN.fullmatch(readable):
            return within(int(re.sub("[, ]", "", found[1]).replace("−", "-")), 0, MAX_NUMBER, what)
        if _DATE.fullmatch(readable):
            raise Refusal(f"{what} is {quoted(value)}, a date, as a spreadsheet makes of 3/8: type one number.")
        if readable.startswith("="):
            raise Refusal(f"{what} is {quoted(value)}, a formula with no saved value.")
        if dice := _DICE.match(readable):
            number = int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int((dice[3] or "") + (dice[4] or "0"))
        elif wounded := re.fullmatch(r"[0-9]+ ?/ ?([0-9]{1,18})", readable):
            number = int(wounded[1])
        elif first := re.search("^-?[0-9]+|[0-9]+", readable):
            number = int(first[0])
        elif default is None or (vital and text):
            raise Refusal(f"{what} is {f'{quoted(value)}, which is no number' if text else 'missing'}.")
        else:
            number = default
        self.append(f"{what} is {quoted(value) if text else 'missing'}: {number} is used.")
        return within(number, 0, MAX_NUMBER, what)

    def health(self, given: Mapping[str, object], usual: int) -> int:
        health = self.figure(given.get("health", usual), "Health", usual, vital=True)
        if not health:
            self.append("Its health is 0: give it some before it can fight.")
        return health

    def optional(self, value: object, what: str, default: int = 0) -> int:
        """A figure that is often left out."""
        nothing = is_blank(value) or folded(str(value)) in ("none", "no")
        return default if nothing else self.figure(value, what, default)


class Found(Struct, frozen=True):
    record: Record
    warnings: tuple[str, ...] = ()
    as_stated: Record | None = None
    """A foe without the figures from its prose. It is known again by this, however well prose is understood."""
    exact: bool = False
    """It comes from gmdesk, so its prose adds nothing to its figures."""
    stated: frozenset[str] | None = None
    changes: tuple[str, ...] = ()
    """What it would change on the sheet that it updates."""


class Columns(Struct, frozen=True):
    """Which column of a spreadsheet is which."""

    headings: tuple[str, ...]
    fields: tuple[str, ...]
    """All that a column can be."""
    places: dict[str, int]
    chosen: bool = False
    """Whether the GM has said so."""


class FoundLibrary(Struct, frozen=True):
    """Rules text that is kept once for all campaigns, ready to be written."""

    tally: str
    path: Path
    content: bytes

    def is_stored(self) -> bool:
        try:
            return self.path.read_bytes() == self.content
        except OSError:
            return False

    def store(self) -> None:
        with suppress(OSError):
            # If this fails, so does the writing, which names the cause.
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, self.content)


class Reading(Struct):
    file: str
    kind: str = ""
    found: list[Found] = []
    skipped: list[tuple[str, str]] = []
    """Each with its name or place, and the cause."""
    remarks: list[str] = []
    refusal: str = ""
    """Why none of it could be read."""
    notebook: Additions = Additions()
    stash: Stash | None = None
    library: FoundLibrary | None = None
    pictures: dict[str, bytes] = {}
    preset: str = ""
    """The house rules under which its characters were played."""
    columns: Columns | None = None
    """Set if a heading was not recognised."""
    most_text: int = MAX_TEXT
    most_number: int = MAX_NUMBER

    def take(self, label: str, read: Callable[[EntryWarnings], Record], *, exact: bool = False) -> None:
        """One bad entry does not stop the rest."""
        warnings = EntryWarnings()
        try:
            record = read(warnings)
            check_values(record, self.most_text, self.most_number)
        except Refusal as refusal:
            self.skipped.append((label, str(refusal)))
        else:
            self.found.append(Found(record, tuple(dict.fromkeys(warnings)), exact=exact, stated=warnings.stated))

    def take_each(self, entries: Iterable[object], read: Callable[[dict[str, object], EntryWarnings], Record]) -> None:
        """For a list in JSON."""
        listed = list(entries)
        check_count(len(listed))
        for place, entry in enumerate(listed, 1):
            if isinstance(entry, dict):
                label = " ".join(cleaned(entry.get("name")).split())[:60] or f"Entry {place}"
                self.take(label, lambda warnings, entry=entry: read(entry, warnings))  # type: ignore[misc]
            else:
                self.skipped.append((f"Entry {place}", "It is not an object with a name and figures."))


def check_count(entries: int, what: str = "entries") -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"it has over {MAX_ENTRIES:,} {what}, which is the limit")
