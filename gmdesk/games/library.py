"""All that the Library page and the search can find in a campaign's game."""

from functools import cached_property

from msgspec.structs import replace

from gmdesk.games.plugin import AnyPlugin
from gmdesk.model import reference
from gmdesk.model.campaign import Campaign
from gmdesk.model.library_listing import Book, FoeEntry, LibraryEntry, RuleEntry, Shelf
from gmdesk.model.listed import Indexed, indexed, matching
from rules.campaign import bestiary
from rules.core.table import Foe
from rules.words import dotted

Shelved = list[Indexed[LibraryEntry]]


class Library:
    """A shelf is indexed when it is first wanted, and again only if it has changed."""

    def __init__(self, campaign: Campaign, plugin: AnyPlugin) -> None:
        self._campaign, self._plugin, self.listing = campaign, plugin, plugin.foe_listing()
        self._bestiary: dict[int, Foe] | None = None
        self._foes: dict[int, Indexed[LibraryEntry]] = {}
        """By the identity of the record, so that one changed entry does not have them all folded again."""
        self._switches: dict[str, str] | None = None
        self._rules: Shelved = []

    @cached_property
    def book(self) -> Book:
        return self._plugin.book(self._campaign.game)

    def shelf(self, shelf: Shelf) -> Shelved:
        if shelf == "foes":
            return self._indexed_foes()
        return self._indexed_rules() if shelf == "rules" else self._indexed_book

    def find(self, typed: str, *shelves: Shelf) -> list[LibraryEntry]:
        return [one.thing for one in matching((one for shelf in shelves for one in self.shelf(shelf)), typed)]

    def _indexed_foes(self) -> Shelved:
        table = self._campaign.table
        if table.bestiary is not self._bestiary:
            foes = {
                id(foe): self._foes.get(id(foe)) or self._foe(foe)
                for foe in bestiary.entries(self._campaign.game, table)
            }
            self._bestiary, self._foes = table.bestiary, dict(sorted(foes.items(), key=lambda item: item[1].name))
        return list(self._foes.values())

    def _foe(self, foe: Foe) -> Indexed[LibraryEntry]:
        entry = FoeEntry(name=foe.name, remark=self.listing.figures(foe), foe=foe)
        return indexed(entry, foe.name, *foe.tags, foe.text, foe.note)

    def _indexed_rules(self) -> Shelved:
        scene = self._campaign.scene()
        if scene.table.switches != self._switches:
            self._switches, self._rules = scene.table.switches, []
            for topic in reference.in_force(scene, self._plugin.rules_text()):
                for rule in topic.rules:
                    entry = RuleEntry(name=rule.title, remark=topic.title, rule=rule, topic=topic)
                    self._rules.append(indexed(entry, rule.title, rule.text, topic.title, reference.source_of(rule)))
        return self._rules

    @cached_property
    def _indexed_book(self) -> Shelved:
        shelved: Shelved = []
        for one in self.book.entries:
            entry = replace(one, remark=dotted(one.figure, one.kind.lower()), is_faulty=bool(one.warning))
            shelved.append(indexed(entry, one.name, entry.remark, one.facts, one.text))
        return sorted(shelved, key=lambda one: one.name)
