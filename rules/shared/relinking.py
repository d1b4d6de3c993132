"""Keeping links true when something is renamed or moved (T22), without telling players its new name (T27)."""

import posixpath
import re

from msgspec.structs import replace

from rules.core.limits import MAX_PAGE, MAX_ROW
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.core.play import Play
from rules.core.table import Character
from rules.refusal import Refusal
from rules.shared import links
from rules.shared.links import Linkable, Targets, key
from rules.shared.renames import path_of
from rules.text import link_marks, stretches

_BREAKS_AN_ADDRESS = re.compile(r"[ %#()<>]")


def _is_known_to_players(thing: Linkable) -> bool:
    if isinstance(thing, Page):
        return bool(thing.shown and not thing.to)
    return isinstance(thing, Character | ProgressClock) and not thing.hidden


class _Rewriter:
    """For the links of one text, whose folder may have changed too."""

    def __init__(self, known: Targets, changed: dict[int, Linkable], was_in: str = "", is_in: str = "") -> None:
        self._known, self._changed, self._was_in, self._is_in = known, changed, was_in, is_in

    def rewritten(self, text: str, is_shown: bool = False) -> str:
        hidden = stretches.find(text) if is_shown else [stretches.Stretch(0, len(text))]
        edits = [(link.span(), self._wiki(link, hidden)) for link in link_marks.WIKI.finditer(text)]
        for link in (*link_marks.addresses(text), *link_marks.DEFINITION.finditer(text)):
            edits.append((link.span("address"), self._address(link["address"])))
        parts, done = [], 0
        for (start, end), new in sorted(edits):
            if start >= done and new != text[start:end]:
                parts += [text[done:start], new]
                done = end
        return "".join([*parts, text[done:]])

    def _led_to(self, target: str) -> tuple[Linkable, str] | None:
        """What it leads to as that is now, and its '#Heading'. None if the link needs no change."""
        thing = self._known.first(target, self._was_in)
        if thing is None:
            return None
        name, mark, heading = (target, "", "") if key(target) == key(thing.name) else target.partition("#")
        if key(name) != key(thing.name) and key(name) in map(key, getattr(thing, "aliases", ())):
            return None
        now = self._changed.get(thing.id, thing)
        is_lost = self._was_in != self._is_in and self._known.first(target, self._is_in) is not thing
        is_path = "/" in name and (thing.id in self._changed or self._was_in != self._is_in)
        return (now, mark + heading) if now.name != thing.name or is_lost or is_path else None

    def _wiki(self, link: re.Match[str], hidden: list[stretches.Stretch]) -> str:
        target = link["target"].strip()
        if not (found := self._led_to(target)):
            return link[0]
        thing, heading = found
        other = self._known.first(thing.name, self._is_in)
        is_shadowed = type(other) is type(thing) and other is not None and other.id != thing.id
        name = f"/{path_of(thing)}".removesuffix(".md") if is_shadowed else thing.name
        rest, words = link.string[link.end("target") : link.end()], link_marks.words_for_players(target)
        is_read = not (link["words"] or link["embed"] or stretches.is_within(hidden, link.start()))
        if is_read and not _is_known_to_players(thing) and words != link_marks.words_for_players(name):
            line = link.string[link.string.rfind("\n", 0, link.start()) + 1 : link.start()]
            bar = "\\|" if line.lstrip("> ").startswith("|") else "|"
            rest = f"{bar}{words or '…'}]]"
        return f"{link['embed']}[[{name}{heading}{rest}"

    def _address(self, address: str) -> str:
        target = link_marks.target_of(address)
        if not (found := self._led_to(target)):
            return address
        thing, heading = found
        path = path_of(thing)
        if isinstance(thing, Page | Picture):
            path = posixpath.relpath(f"/{path}", f"/{self._is_in}")
        elif target.removesuffix(heading).lower().endswith(".md"):
            path += ".md"
        escaped = _BREAKS_AN_ADDRESS.sub(lambda mark: f"%{ord(mark[0]):02X}", path)
        return escaped + heading.replace(" ", "%20")


def follow(play: Play, renamed: dict[int, Linkable]) -> None:
    """After an action, rewrite the links to whatever it has renamed. A link by an alias needs no change."""
    before, table = play.before, play.table
    changed = {number: thing for number, thing in renamed.items() if links.can_be_linked(thing.name)}
    if not changed:
        return
    known = links.targets(play.game, before)
    naming = links.pages_naming(table.pages.values(), (thing for thing in known.things if thing.id in changed))
    pages = dict(table.pages)
    for page in {*naming, *(thing for thing in changed.values() if isinstance(thing, Page))}:
        folders = links.folder_of(before.pages.get(page.id, page)), links.folder_of(page)
        text = _Rewriter(known, changed, *folders).rewritten(page.text, bool(page.shown))
        if len(text) > max(MAX_PAGE, len(page.text)):
            raise Refusal(f"Its links would take the page {page.name} past {MAX_PAGE:,} characters: shorten it first.")
        if text != page.text:
            pages[page.id] = replace(page, text=text)
    # In a row, a table comes before anything else of its name.
    rewriter = _Rewriter(Targets(sorted(known.things, key=lambda thing: not isinstance(thing, RandomTable))), changed)
    random_tables = dict(table.random_tables)
    for one in table.random_tables.values():
        rows = tuple(replace(row, text=rewriter.rewritten(row.text)) for row in one.rows)
        if any(len(new.text) > max(MAX_ROW, len(old.text)) for old, new in zip(one.rows, rows, strict=True)):
            raise Refusal(f"Its links would take a row of {one.name} past {MAX_ROW:,} characters: shorten it first.")
        if rows != one.rows:
            random_tables[one.id] = replace(one, rows=rows)
    play.change(pages=pages, random_tables=random_tables)
