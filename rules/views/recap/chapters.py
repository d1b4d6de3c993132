"""Dividing a night into scenes and fights. The GM's copy is the players' with secret paragraphs added (T16)."""

from collections.abc import Iterable, Iterator
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign.notebook.handouts import Handouts
from rules.campaign.notebook.recaps import FOLDER
from rules.core.facts import Fact
from rules.core.log import Line
from rules.core.table import Table
from rules.text import secrets
from rules.views.recap.passages import Passage, rewards
from rules.words import mark

MOST_SENTENCES = 8
"""In a paragraph."""


class Paragraph(Struct, frozen=True):
    text: str
    """With its emphasis marks."""
    heading: bool = False
    secret: bool = False


def recap(table: Table, lines: Iterable[Line]) -> list[Paragraph]:
    """With the secrets, which are paragraphs of their own."""
    teller = _Teller(table)
    for line in lines:
        teller.read(line)
    return teller.finish()


def _paragraphs(sentences: list[str], secret: bool = False) -> Iterator[Paragraph]:
    """Of about equal length."""
    if not sentences:
        return
    size = ceil(len(sentences) / ceil(len(sentences) / MOST_SENTENCES))
    for first in range(0, len(sentences), size):
        yield Paragraph(" ".join(sentences[first : first + size]), secret=secret)


class _Teller:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._hidden = table.hidden_ids()
        self._page_names = Handouts(table).names
        self._story: list[Paragraph] = []
        self._passage, self._unseen = Passage(table), Passage(table)
        self._rewards: list[Fact] = []
        self._page = 0
        self._rerolling: list[int] = []

    def read(self, line: Line) -> None:
        public = line.public if self._hidden.isdisjoint(line.about) else ""
        facts = [seen for fact in line.facts if (seen := self._as_players_know(fact))]
        for fact in facts:
            self._take(fact, public)
        if public:
            self._rerolling = [fact.who[0].id for fact in facts if fact.kind == "reroll"]
        if line.kind == "note":
            self._note(line.text, public)
        elif line.kind == "story" and public and not facts:
            self._passage.say(public)
        elif line.kind == "story" and not (public or line.facts):
            self._unseen.say(line.text)
        if line.text != line.public and any(fact.kind == "found" for fact in facts):
            self._unseen.say(line.text)

    def finish(self) -> list[Paragraph]:
        self._close()
        self._close_scene()
        story = [*self._story, *_paragraphs(list(rewards(self._rewards)))]
        return [one if one.secret else replace(one, text=secrets.line_for_players(one.text)) for one in story]

    def _as_players_know(self, fact: Fact) -> Fact | None:
        """What they do not know goes among the secrets."""
        seen = tuple(person for person in fact.who if not (person.hidden or person.id in self._hidden))
        if fact.kind in ("arrives", "becomes") and not seen:
            self._unseen.add(fact)
            return None
        if fact.kind == "page":
            page = self._table.pages.get(fact.number)
            is_a_scene = page and page.id in self._page_names and page.folder != FOLDER and not page.untitled
            return fact if is_a_scene else None
        if fact.by and (fact.by.hidden or fact.by.id in self._hidden):
            fact = replace(fact, by=None)
        return replace(fact, who=seen)

    def _take(self, fact: Fact, public: str) -> None:
        match fact.kind:
            case "fight":
                self._passage.leave_arrivals_to(fact)
                self._close()
                self._passage.start = fact
            case "end":
                self._passage.end = fact
                self._close()
            case "rest":
                self._close()
                self._passage.say(public)
            case "page":
                self._show_page(fact.number)
            case "xp" | "advances" | "tier" | "learns":
                self._rewards.append(fact)
            case "becomes":
                if fact.who[0].id in self._rerolling:
                    self._passage.forget_fall(fact.who[0].id)
                self._passage.add(fact)
            case "arrives":
                if fact.who[0].side == "foe" and not self._passage.has_foes:
                    self._close()
                self._passage.add(fact)
            case "found" | "level":
                self._passage.add(fact)

    def _show_page(self, page: int) -> None:
        name = self._page_names[page]
        if page == self._page:
            return
        self._page = page
        if self._passage.start:
            self._passage.say(_shown(name))
        else:
            self._close()
            self._close_scene()
            self._story.append(Paragraph(name, heading=True))

    def _note(self, text: str, public: str) -> None:
        if not public:
            self._unseen.say(text)
        elif self._passage.start:
            self._passage.say(public)
        else:
            self._close()
            self._story.append(Paragraph(public))

    def _close(self) -> None:
        self._story += _paragraphs(self._passage.sentences())
        self._story += _paragraphs(self._unseen.sentences(), secret=True)
        self._passage, self._unseen = Passage(self._table), Passage(self._table)

    def _close_scene(self) -> None:
        """A heading with nothing beneath it becomes a sentence."""
        for place in reversed(range(len(self._story))):
            last = self._story[place]
            if last.heading:
                self._story[place] = Paragraph(_shown(last.text))
            if not last.secret:
                return


def _shown(page: str) -> str:
    return f"The players are shown {mark(page, 'name')}."
