"""The log's game nights, and the recap of each as paragraphs or as Markdown."""

import re
import time
from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from gmdesk.storage import backups, log
from gmdesk.storage.savefile import SaveFile
from rules.campaign.notebook.recaps import Draft
from rules.core.table import Table
from rules.refusal import Refusal
from rules.text.stand_ins import MARK
from rules.views.recap import chapters
from rules.views.recap.chapters import Paragraph
from rules.words import counted, mark, spans


class Campaign(Protocol):
    """What the journal reads of the open campaign."""

    file: SaveFile
    table: Table


class Night(Struct, frozen=True):
    number: int
    """Its place among all the nights."""
    played: int
    """Its number for players, or 0 if they saw nothing of it, so that preparing leaves no gap (T16)."""
    at: int
    first: int
    last: int

    @property
    def title(self) -> str:
        day = time.localtime(self.at)
        name = f"Night {self.played}" if self.played else "Preparation"
        return f"{name}, {day.tm_mday} {time.strftime('%B %Y', day)}"


def nights(campaign: Campaign) -> list[Night]:
    """Oldest first. A long pause in play begins a new night."""
    found, played = [], 0
    with campaign.file.reading() as database:
        for number, (at, first, last) in enumerate(log.runs(database, backups.NIGHT), 1):
            if seen_at := log.first_seen(database, first, last):
                played += 1
                found.append(Night(number, played, seen_at, first, last))
            else:
                found.append(Night(number, 0, at, first, last))
    return found


def recap(campaign: Campaign, night: Night, *, secrets: bool = False, everything: bool = False) -> list[Paragraph]:
    """With `everything`, each line of the log is a paragraph, in its own words."""
    table, taken_back = campaign.table, set(campaign.table.taken_back)
    with campaign.file.reading() as database:
        entries = log.latest(database, None, after=night.first - 1, before=night.last + 1)
    lines = [entry.line for entry in entries if not (entry.undone or entry.id in taken_back)]
    if not everything:
        return [paragraph for paragraph in chapters.recap(table, lines) if secrets or not paragraph.secret]
    hidden, told = table.hidden_ids(), []
    for line in lines:
        secret = not (line.public and hidden.isdisjoint(line.about))
        if line.kind not in ("turn", "round") and (secrets or not secret):
            told.append(Paragraph(line.text if secrets else line.public, secret=secret))
    return told


def marked(paragraph: Paragraph) -> str:
    return f"{mark('GM only:', 'secret')} {paragraph.text}" if paragraph.secret else paragraph.text


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&$%=])", r"\\\1", " ".join(text.splitlines()))


def _block(paragraph: Paragraph, heading: str) -> str:
    if paragraph.heading:
        return f"{heading} {_escaped(paragraph.text)}"
    parts = (
        f"**{_escaped(text)}**" if tone in ("name", "secret") else _escaped(text)
        for text, tone in spans(paragraph.text)
    )
    # At the start of a line these would make a list or a rule.
    block = re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", "".join(parts))
    return f"{MARK} {block} {MARK}" if paragraph.secret else block


def markdown(title: str, stories: Iterable[tuple[Night, list[Paragraph]]]) -> str:
    blocks = [f"# {_escaped(title)}"]
    for night, story in stories:
        if story or night.played:
            blocks += [f"## {night.title}", *(_block(paragraph, "###") for paragraph in story)]
    return "\n\n".join(blocks) + "\n"


def draft(campaign: Campaign, number: int | None, *, secrets: bool) -> Draft:
    """A page for the night that players know by this number, or for the latest."""
    played = [night for night in nights(campaign) if night.played]
    if not played:
        raise Refusal("No night has been played yet, so there is nothing to recap.")
    if number is not None and not 1 <= number <= len(played):
        raise Refusal(f"There is no night {number}: the journal has {counted(len(played), 'night')}.")
    night = played[-1] if number is None else played[number - 1]
    story = recap(campaign, night, secrets=secrets)
    return Draft(f"Recap of night {night.played}", "\n\n".join(_block(paragraph, "##") for paragraph in story))
