"""The creatures in a note or a pasted text: stat blocks, one-line foes and tables."""

import re
from functools import partial

from msgspec.structs import replace

from gmdesk.importing import headings, markdown, spreadsheet
from gmdesk.importing.findings import EntryWarnings, Reading, check_count, is_blank, paragraphs, quoted, recased
from gmdesk.importing.formats import AnyFormat
from gmdesk.importing.markdown import BOLD, Line, Table
from gmdesk.importing.notes import Note
from gmdesk.importing.stat_blocks import PLAIN, Block, BlockFinder, Title
from gmdesk.importing.stat_lines import CREATURE_LABELS, FIGURES, ITEM_LABELS, StatLines
from rules.core.table import Foe
from rules.refusal import Refusal
from rules.shared.editing import tags_from
from rules.words import first_few, shortened

MAX_LINES = 400_000
KIND = "stat blocks"
WRITE_IT_SO = "To have it read, write it as “Name: level 3; health 9”."

_CREATURE_TAG = re.compile(r"(?:^|/)(?:creature|npc|monster|foe|enemy|bestiary)s?(?:/|$)", re.IGNORECASE)
_ITEM_TAG = re.compile(
    r"(?:^|/)(?:cyphers|artifacts?|ability|abilities|spells?|items?|equipment)(?:/|$)", re.IGNORECASE
)
_HASHTAGS = re.compile(r"(?:#[^\s#]+ ?)+")
_BARE_LEVEL = re.compile(r"[0-9]{1,2} ?\([0-9]{1,2}\)")
"""The books print '4 (12)' far from the name, so a copy may put it on a line of its own."""
_UNFINISHED = re.compile(r"\([^()]*$| (?:a|and|as|for|ignores?|ignoring|inflicts?|its|level|of|or|the|to)$")


def read(note: Note, game_format: AnyFormat, reading: Reading) -> None:
    if note.body.count("\n") > MAX_LINES:
        raise Refusal(f"it has over {MAX_LINES:,} lines, which is the limit")
    reading.kind = KIND
    _NoteReader(note, game_format, reading).read()


def _is_wrapped(above: Line, line: Line) -> bool:
    """Text from a PDF breaks its lines anywhere, as before the last words of 'hides as level 5'."""
    if above.depth or line.depth or line.bullet or not 30 < len(above.text) < 5000 or above.text[-1] in ".!?":
        return False
    goes_on = line.text[:1].islower() or (line.text and _UNFINISHED.search(above.text[-200:]))
    return bool(goes_on) and not re.match(r"[\w ]{1,20}:", line.text)


class _NoteReader:
    def __init__(self, note: Note, game_format: AnyFormat, reading: Reading) -> None:
        self._note, self._format, self._reading = note, game_format, reading
        self._reader = StatLines(game_format)
        self._tags = [
            tag for key in ("tags", "tag") for held in note.properties.get(key, ()) for tag in held.split(",")
        ]
        names = (note.title, note.first("name", "title"), note.first("aliases", "alias"))
        self._known_as = set(map(headings.bare, names)) - {""}
        self._tables: list[Table] = []
        self._lines: list[Line] = []
        for part in markdown.parts(note.body, note.first_line):
            for line in [part] if isinstance(part, Line) else self._table_lines(part):
                self._add(line)
        self._tags = [tag.strip("# ") for tag in self._tags]
        finder = BlockFinder(self._lines, self._reader)
        self._blocks, self._spent = finder.blocks, finder.spent

    def _add(self, line: Line) -> None:
        """A value beneath its label joins it, and so does the rest of a sentence."""
        filled = [place for place in range(max(len(self._lines) - 2, 0), len(self._lines)) if self._lines[place].text]
        above = self._lines[filled[-1]] if filled else Line(0, "")
        label = above.text[:200].partition(":")[0]
        key = self._reader.key(label)
        if _HASHTAGS.fullmatch(line.text):
            self._tags += line.text.split()
        elif key in FIGURES and above.text.rstrip(": ") == label.strip() and re.match(r"[0-9]", line.text):
            self._lines[filled[-1]] = Line(above.number, f"{label}: {line.text}")
        elif key in self._format.lists and line.bullet and not above.bullet and len(above.text) < 2000:
            moves = filter(None, (above.text.partition(":")[2].strip(), line.text))
            self._lines[filled[-1]] = Line(above.number, f"{label}: {'; '.join(moves)}")
        elif self._lines and _is_wrapped(self._lines[-1], line):
            self._lines[-1] = replace(above, text=f"{above.text} {line.text}")
        elif _BARE_LEVEL.fullmatch(line.text):
            self._lines.append(Line(line.number, f"Level: {line.text}"))
        else:
            self._lines.append(line)

    def _table_lines(self, table: Table) -> list[Line]:
        """A list of foes is set aside. Any other table is one creature's figures, down or across, or else prose."""
        (number, header), *rows = table
        is_down = len(header) == 2 and any(self._reader.key(row[0]) in FIGURES for _, row in rows)
        is_list = not is_down and spreadsheet.has_header([header], self._format)
        keys = set(map(self._reader.key, header))
        is_of_items = not ITEM_LABELS.isdisjoint(map(headings.bare, header)) or any(
            re.match("[0-9]*d[0-9]", cell) for _, row in rows for cell in row
        )
        if is_list and ("health" in keys or ("level" in keys and not is_of_items)):
            self._tables.append(table)
            return []
        if len(rows) == 1 and sum(self._reader.key(cell) in FIGURES for cell in header) > 1:
            return [Line(number, f"{label}: {cell}") for label, cell in zip(header, rows[0][1], strict=False)]
        joiner = ": " if is_down else " | "
        return [Line(line, joiner.join(cell.rstrip(":") for cell in row if cell)) for line, row in table]

    def read(self) -> None:
        blocks = [block for block in self._blocks if self._is_creature(block, {})]
        stated = self._stated_above()
        if len(self._blocks) <= 1:
            whole = self._blocks[0] if self._blocks else Block(Title(0, "", PLAIN), end=len(self._lines))
            blocks = [whole] if self._is_creature(whole, stated) else []
        for block in blocks:
            self._end_above_short_forms(block)
        short_forms = self._short_forms(blocks)
        check_count(len(blocks) + len(short_forms))
        entries = [
            (block.title.place, partial(self._take, block, stated if self._is_subject(block) else {}))
            for block in blocks
        ]
        if len(blocks) == 1 and not short_forms:
            entries = [(0, partial(self._take, self._as_whole_note(blocks[0]), stated))]
        entries += [(block.title.place, partial(self._take, block, {}, rest)) for block, rest in short_forms]
        for _, take in sorted(entries, key=lambda entry: entry[0]):
            take()
        for table in self._tables:
            try:
                spreadsheet.read_sheet(list(table), "Line", self._format, self._reading)
            except Refusal as refusal:
                self._reading.skipped.append((f"The table at line {table[0][0]}", f"It is left out: {refusal}."))

    def _is_subject(self, block: Block) -> bool:
        """Whether the note is named after it, so that the front matter is about it."""
        return headings.bare(block.title.name) in self._known_as

    def _stated_above(self) -> dict[str, list[str]]:
        """The figures in the front matter, and in tags such as Creature/Level/4."""
        pairs = [(key, value) for key, values in self._note.properties.items() for value in values]
        pairs += [(steps[-2], steps[-1]) for tag in self._tags if len(steps := tag.split("/")) > 1]
        stated: dict[str, list[str]] = {}
        for label, value in pairs:
            if self._reader.key(label) in (*FIGURES, *self._format.lists) and not is_blank(value):
                stated.setdefault(self._reader.key(label), []).append(value)
        return stated

    def _is_creature(self, block: Block, stated: dict[str, list[str]]) -> bool:
        """Cyphers, artifacts and spells have levels too, and weapons have damage."""
        stats = {key: values[0] for key, values in stated.items()} | block.stats
        figures = {key for key in FIGURES if re.search("[0-9]", stats.get(key, ""))}
        labels = {self._reader.label(line.text) for line in self._lines[block.title.place : block.end]}
        kinds = [*self._tags, self._note.first("type", "kind", "category")]
        is_tagged = any(map(_CREATURE_TAG.search, kinds))
        if "health" in figures:
            return True
        if "level" not in figures:
            return is_tagged and "health" in stats
        if labels & CREATURE_LABELS or is_tagged:
            return not re.search("[0-9]d[0-9]", stats["level"])
        if labels & ITEM_LABELS or any(map(_ITEM_TAG.search, kinds)) or re.search("d[0-9]", stats["level"]):
            return False
        return len(figures) > 1 or "level" in block.stats

    def _end_above_short_forms(self, block: Block) -> None:
        """One-line foes that follow its text, past an empty line, are no part of it."""
        has_one = False
        for place in reversed(range((block.first_figure or block.title.place) + 1, block.end or 0)):
            text = self._lines[place].text
            if not text:
                block.end = place if has_one else block.end
            elif self._reader.is_like_a_short_form(text) or (":" in text and self._reader.short_form(text)):
                has_one = True
            else:
                return

    def _short_forms(self, blocks: list[Block]) -> list[tuple[Block, str]]:
        """One inside a creature's text, such as its young, stays there. A bare 'Lock: level 4' needs company."""
        inside = {place for block in blocks for place in range(block.title.place, block.end or 0)}
        found, within, unread = [], [], []
        for place, line in enumerate(self._lines):
            if not (short := self._reader.short_form(line.text)):
                if place not in inside and not line.depth and self._reader.is_like_a_short_form(line.text):
                    unread.append((f"Line {line.number}", f"{quoted(line.text)} looks like a foe. {WRITE_IT_SO}"))
                continue
            if place in inside:
                if ":" in line.text[: len(short[0]) + 2]:
                    within.append(quoted(short[0]))
            else:
                found.append((Block(Title(place, short[0], PLAIN), self._reader.stats(short[1])), short[1]))
        if within:
            self._reading.remarks.append(f"Kept in the text of the creature above it: {first_few(within, 10)}.")
        is_sure = any(len(block.stats) > 1 or "as level" in rest for block, rest in found)
        is_list = len(found) + len(unread) == sum(bool(line.text) and not line.depth for line in self._lines)
        if not (blocks or is_sure or (is_list and found)):
            return []
        self._reading.skipped += unread
        return found

    def _as_whole_note(self, block: Block) -> Block:
        """A note's only creature has all of its text, and may take its name from the note."""
        note, title = self._note, block.title
        for place, line in enumerate(self._lines):
            if line.text and headings.bare(line.text) in self._known_as and not block.is_named:
                title = Title(place, line.text, 1)
                break
        opens_the_text = not any(line.text for line in self._lines[: title.place])
        if title.name and (block.is_named or title.depth <= BOLD or (opens_the_text and not note.properties)):
            name = title.name
            self._spent.add(title.place)
        else:
            file_name = note.title if " " in note.title else re.sub("[-_]", " ", note.title)
            name = note.first("title") or file_name or title.name
        name = markdown.plain(note.first("name")) or name
        return replace(block, title=Title(-1, name, title.depth), end=len(self._lines))

    def _take(self, block: Block, stated: dict[str, list[str]], short_form: str = "") -> None:
        place = block.title.place
        line = self._lines[max(place, 0)].number if self._lines else 1
        if short_form:
            prose = [] if self._reader.says_no_more(short_form) else [short_form]
        else:
            first = place + 1 if block.title.name else max(place, 0)
            kept = (self._lines[at] for at in range(first, block.end or 0) if at not in self._spent)
            prose = [f"• {one.text}" if one.bullet else one.text for one in kept]
        label = shortened(block.title.name, 60) or f"The stat block at line {line}"
        self._reading.take(label, partial(self._foe, block, stated, prose))

    def _foe(self, block: Block, stated: dict[str, list[str]], prose: list[str], warnings: EntryWarnings) -> Foe:
        if not block.title.name:
            raise Refusal("It has no name: put one on a line above it.")
        name = recased(warnings.name(block.title.name))
        given = {key: "; ".join(values) if key in self._format.lists else values[0] for key, values in stated.items()}
        for key, value in block.stats.items():
            if key in given and is_blank(value):
                continue
            if key in given and key in FIGURES and not set(stated[key]) & {value, *re.findall("[0-9]+", value)}:
                warnings.append(
                    f"{key.capitalize()} is {quoted(value)} in its text, "
                    f"which outranks the {quoted(given[key])} in its tags or front matter."
                )
            given[key] = value
        warnings += [f"{quoted(line)} gives a figure again, and the first is used." for line in block.repeated]
        if self._format.main_figure == "level":
            given.setdefault("level", "")
        if "level" in given and is_blank(given["level"]) and is_blank(given.get("health")):
            warnings.append("It has neither a level nor health: level 1 stands in until you set one.")
            given["level"] = "1"
        try:
            self._format.check_columns(given)
        except Refusal as refusal:
            raise Refusal(f"It is left out: {refusal}.") from refusal
        foe: Foe = self._format.foe(name, given, warnings)
        self._name_unread_figures(foe, given, "\n".join(prose), warnings)
        leaves = (tag.rpartition("/")[2] for tag in self._tags if not self._reader.key(["", *tag.split("/")][-2]))
        tags = [leaf for leaf in leaves if not leaf.isdigit() and headings.bare(leaf) != headings.bare(name)]
        return replace(
            foe,
            text=warnings.text(paragraphs(*prose, *(self._properties() if block.title.place < 0 else ()))),
            tags=tags_from(",".join([*tags, given.get("tags", "").replace("#", ",")])),
        )

    def _name_unread_figures(self, foe: Foe, given: dict[str, str], prose: str, warnings: EntryWarnings) -> None:
        """A figure that follows from the level may stand in the words. In a long text, only damage is looked for."""
        for key in ("damage",) if "\n" in prose else ("health", "damage", "armor"):
            if key in self._format.figures and key not in given and (words := self._reader.unread(prose, key)):
                used = getattr(foe, key)
                warnings.append(
                    f"Its {key} is taken as {used}, but its text says {quoted(words)}: set it if that is wrong."
                )

    def _properties(self) -> list[str]:
        """The front matter that has no field here, as lines of prose."""
        return [
            f"{key.capitalize()}: {markdown.plain('; '.join(values))}"
            for key, values in self._note.properties.items()
            if any(values)
            and key not in ("tag", "title", "alias", "aliases", "cssclass", "cssclasses")
            and not (
                self._reader.key(key)
                and all(len(value) < 4 or self._reader.key(key) not in FIGURES for value in values)
            )
        ]
