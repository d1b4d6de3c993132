"""The log told as a story, one game night at a time."""

import re
import time
from collections.abc import Iterable

from msgspec import Struct

from gmdesk.model.campaign import Campaign
from gmdesk.storage import backups, log
from rules.words import plain, spans


class Night(Struct, frozen=True):
    number: int
    at: int
    first: int
    last: int

    @property
    def title(self) -> str:
        day = time.localtime(self.at)
        return f"Night {self.number}, {day.tm_mday} {time.strftime('%B %Y', day)}"


def nights(campaign: Campaign) -> list[Night]:
    """Oldest first. A long pause in play begins a new night."""
    with campaign.file.reading() as database:
        spans = log.runs(database, backups.NIGHT)
    return [Night(number, *span) for number, span in enumerate(spans, 1)]


def paragraphs(campaign: Campaign, night: Night, *, secrets: bool = False, everything: bool = False) -> list[str]:
    """The night's turning points and notes, still with their emphasis marks. A fight is one paragraph."""
    kinds = ("story", "note", "event") if everything else ("story", "note")
    hidden = set() if secrets else campaign.table.hidden_ids()
    with campaign.file.reading() as database:
        entries = log.latest(database, None, after=night.first - 1, before=night.last + 1, kinds=kinds, hidden=hidden)
    grouped: list[list[str]] = [[]]
    for line in (entry.line for entry in entries if not entry.undone):
        text = line.text if secrets else line.public
        if not text:
            continue
        if line.kind == "note" or text.startswith(("A fight begins", "The party ")):
            grouped.append([])
        grouped[-1].append(text)
        if line.kind == "note" or text.startswith("The fight "):
            grouped.append([])
    return [" ".join(sentences) for sentences in grouped if sentences]


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&!$])", r"\\\1", " ".join(text.splitlines()))


def markdown(title: str, stories: Iterable[tuple[Night, list[str]]]) -> str:
    blocks = [f"# {_escaped(title)}"]
    for night, story in stories:
        blocks.append(f"## {night.title}")
        for paragraph in story:
            parts = (
                f"**{_escaped(text)}**" if tone in ("name", "secret") else _escaped(text)
                for text, tone in spans(paragraph)
            )
            # At the start of a line these would make a list or a rule.
            blocks.append(re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", "".join(parts)) if plain(paragraph) else "")
    return "\n\n".join(blocks) + "\n"
