"""Taking in what was read from files, as one action."""

from collections.abc import Container

from msgspec.structs import asdict, replace

from rules.campaign import bestiary, encounters
from rules.campaign.encounters import Prepared
from rules.campaign.notebook.additions import Additions
from rules.core.action import Action
from rules.core.play import Play
from rules.core.table import COINS, Character, Foe, Loot, Table
from rules.shared import clock, roster
from rules.shared.house_rules import Rule
from rules.words import counted, listed


class Stash(Loot, frozen=True, kw_only=True):
    """The stash outside any campaign."""

    currency: str = COINS

    @classmethod
    def of(cls, table: Table) -> "Stash":
        return cls(**asdict(table.stash), currency=table.currency)


def tallied(characters: int = 0, foes: int = 0, prepared: int = 0, notebook: Additions | None = None) -> str:
    kinds = ((characters, "character"), (foes, "creature"), (prepared, "encounter"))
    counts = [counted(number, kind) for number, kind in kinds if number]
    return listed(counts + notebook.counts if notebook else counts)


def updated(old: Character, sheet: Character, stated: Container[str] | None = None) -> Character:
    """What the file does not speak of stays, and so does what only this campaign knows of the character."""
    labels = {condition.label for condition in old.conditions}
    new_lines = [line for line in sheet.note.splitlines() if line not in old.note.splitlines()]
    kept = {key: value for key, value in asdict(old).items() if stated is not None and key not in stated}
    kept |= {key: getattr(old, key) for key in ("id", "name", "public_id", "absent", "zone", "last_target")}
    kept |= {key: getattr(sheet, key) or getattr(old, key) for key in ("player", "portrait", "notes", "origin")}
    kept["note"] = "\n".join([old.note, *new_lines]).strip()
    gained = [one for one in sheet.conditions if one.label not in labels]
    # "stress (2 levels)" takes the place of "stress (1 level)".
    outdated = {one.label.partition(" (")[0] for one in gained if " (" in one.label}
    outdated_labels = {label for label in labels if label.partition(" (")[0] in outdated and " (" in label}
    outdated_labels -= {one.label for one in sheet.conditions}
    kept["conditions"] = (*(one for one in old.conditions if one.label not in outdated_labels), *gained)
    return replace(sheet, **kept)


def _update(play: Play, sheet: Character) -> None:
    old = play.table.get(sheet.id, Character)
    play.put(old, **asdict(updated(old, sheet)))
    play.game.recount(play, old.id)
    play.announce(f"{old.mention} has an updated sheet.")


class Import(Action, frozen=True, kw_only=True):
    """Every name in it must be free already."""

    verb = "import"
    characters: tuple[Character, ...] = ()
    foes: tuple[Foe, ...] = ()
    encounters: tuple[Prepared, ...] = ()
    notebook: Additions = Additions()
    stash: Stash | None = None
    """For a campaign whose own is empty."""
    preset: str = ""
    updates: tuple[Character, ...] = ()
    """New sheets for the characters with these ids."""

    def check_limits(self) -> None:
        """Each record was checked as it was read, and an export may hold more than can be typed."""

    def apply(self, play: Play) -> None:
        if self.preset:
            Rule(extras={"preset": self.preset}).apply(play)
        for sheet in self.updates:
            _update(play, sheet)
        if self.characters:
            roster.join(play, *self.characters)
        bestiary.store(play, *self.foes)
        encounters.store_prepared(play, self.encounters)
        self.notebook.store(play)
        if self.notebook.maps:
            from rules.campaign.maps import portable

            portable.store(play, self.notebook.maps)
        if (stash := self.stash) is not None:
            kept = Loot(money=stash.money, items=stash.items, supplies=stash.supplies)
            play.change(stash=kept, currency=stash.currency)
            play.confide("Imported the stash.")
        if self.characters or self.updates:
            clock.advance(play, 0)
        if told := tallied(len(self.characters), len(self.foes), len(self.encounters), self.notebook):
            play.confide(f"Imported {told}.")
