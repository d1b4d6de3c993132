"""What an import would change: who is new, who is here already, and who needs another name."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing import files, maps, sheet_changes
from gmdesk.importing.findings import Found, FoundLibrary, Reading, Record
from gmdesk.importing.formats import Readers
from gmdesk.importing.notebook import table_files
from gmdesk.importing.notebook.own_json import NotebookPlan
from gmdesk.importing.own import fingerprint
from gmdesk.model.campaign import Campaign
from rules.campaign import encounters
from rules.campaign.encounters import Prepared
from rules.campaign.imported_records import Import, Stash, tallied, updated
from rules.campaign.notebook.additions import Additions
from rules.core.scene import Scene
from rules.core.table import Character, Foe
from rules.refusal import Refusal
from rules.shared import links, names, roster
from rules.words import dotted, folded

WITHHELD = "Not shown to the players until you show it"


def is_update(record: Record) -> bool:
    """Only a new sheet for someone at the table has an id."""
    return isinstance(record, Character) and record.id != 0


class Report(Struct, frozen=True):
    """One file's part in an import."""

    reading: Reading
    new: list[Found]
    known: list[str]
    """The names of those that the campaign has already."""
    skipped: list[tuple[str, str]]
    renamed: list[str] = []
    """The new names of those whose own was taken."""
    updatable: list[str] = []
    """The characters of the party that it has another sheet for."""
    notebook: Additions = Additions()
    """What it has for the notebook that is new."""
    withheld: list[str] = []
    """The pages and clocks that were in the players' sight in the file, and come in as the GM's."""
    stash: Stash | None = None

    @property
    def doubtful(self) -> list[Found]:
        return [found for found in self.new if found.warnings]

    @property
    def tally(self) -> str:
        added = [found.record for found in self.new if not is_update(found.record)]
        party, foes, prepared = (sum(isinstance(one, kind) for one in added) for kind in (Character, Foe, Prepared))
        updates = len(self.new) - len(added)
        library, has_stash = self.reading.library, self.stash is not None
        return dotted(
            tallied(party, foes, prepared, self.notebook) or ("" if library or has_stash else "nothing new"),
            "the stash" if has_stash else "",
            f"a library of {library.tally}" if library else "",
            f"{updates:,} updated" if updates else "",
            f"{len(self.known):,} already here" if self.known else "",
            f"{len(self.skipped):,} skipped" if self.skipped else "",
            f"{len(self.doubtful):,} doubtful" if self.doubtful else "",
        )


class Plan:
    def __init__(self, scene: Scene, readings: Iterable[Reading], *, update: bool = False) -> None:
        """With `update`, a character takes the place of the sheet of the same name."""
        self._update = update
        self._sheets = {folded(one.name): one for one in scene.table.every(Character)}
        self._scene, table = scene, scene.table
        held: list[Character | Foe] = [*table.every(Character), *table.bestiary.values()]
        self._held = {one.origin: one.name for one in held} | {fingerprint(one, table.clock): one.name for one in held}
        self._stock = {folded(foe.name): foe for foe in scene.game.stock()}
        self._entries = {folded(foe.name) for foe in table.bestiary.values()}
        self._party = names.visible_names(table)
        self._joining = names.TakenNames()
        self._seated = len(table.roster)
        self._encounters = {folded(one.name): encounters.prepared(table, one) for one in encounters.every(table)}
        self._renamings: dict[tuple[type, str], Iterator[str]] = {}
        self._passed: set[str] = set()
        """What the encounters that have been tried for a name hold, by which a repeated one is known."""
        self._called: dict[str, str] = {}
        """What each foe of the file being sorted is called in the campaign."""
        self._notebook, self._maps = NotebookPlan(table), maps.MapPlan(table)
        self.stash: Stash | None = None
        self.reports = [self._sort(reading) for reading in readings]

    @classmethod
    def of(cls, scene: Scene, readers: Readers, paths: Iterable[Path], *, update: bool = False) -> "Plan":
        return cls(scene, [files.read(source, scene, readers) for source in files.sources(paths)], update=update)

    @property
    def updatable(self) -> list[str]:
        return [name for report in self.reports for name in report.updatable]

    @property
    def records(self) -> list[Record]:
        return [found.record for report in self.reports for found in report.new]

    @property
    def notebook(self) -> Additions:
        return sum((report.notebook for report in self.reports), Additions())

    @property
    def is_empty(self) -> bool:
        return not (self.records or self.notebook.counts or self.libraries or self.stash is not None)

    @property
    def libraries(self) -> list[FoundLibrary]:
        """Those that differ from what is stored."""
        found = (report.reading.library for report in self.reports)
        return [library for library in found if library and not library.is_stored()]

    @property
    def preset(self) -> str:
        """The house rules that a new character was played under, unless they are in force already."""
        wanted = next((report.reading.preset for report in self.reports if report.new and report.reading.preset), "")
        return wanted if wanted and self._scene.game.presets[wanted].items() - self._scene.switches.items() else ""

    def carry_out(self, campaign: Campaign, *, with_preset: bool = False) -> None:
        for library in self.libraries:
            library.store()
        records = self.records
        if not (records or self.notebook.counts or self.stash is not None):
            return
        campaign.do(
            Import(
                characters=tuple(one for one in records if isinstance(one, Character) and not is_update(one)),
                updates=tuple(one for one in records if isinstance(one, Character) and is_update(one)),
                foes=tuple(one for one in records if isinstance(one, Foe)),
                encounters=tuple(one for one in records if isinstance(one, Prepared)),
                notebook=self.notebook,
                stash=self.stash,
                preset=self.preset if with_preset else "",
            ),
            pictures=(image for report in self.reports for image in report.reading.pictures.values()),
        )

    def _sort(self, reading: Reading) -> Report:
        report = Report(reading, [], [], list(reading.skipped))
        self._called, encounters_called = {}, {}
        for found in reading.found:
            old = found.record
            try:
                new = (
                    self._encounter(old)
                    if isinstance(old, Prepared)
                    else self._combatant(old, found.as_stated or old, report)
                )
            except Refusal as refusal:
                report.skipped.append((old.name, str(refusal)))
                continue
            if new is None:
                report.known.append(old.name)
                continue
            if new.name != old.name and not is_update(new):
                report.renamed.append(new.name)
                if isinstance(new, Prepared):
                    encounters_called[links.key(old.name)] = new.name
            warnings = []
            if isinstance(new, Foe) and self._stock.get(folded(new.name), old) != old:
                warnings.append("It takes the place of the foe of this name that comes with gmdesk.")
            changes = []
            if isinstance(new, Character) and is_update(new):
                seated = self._scene.table.get(new.id, Character)
                new = updated(seated, new, found.stated)
                changes = sheet_changes.changes(seated, new)
            report.new.append(Found(new, (*found.warnings, *warnings), changes=tuple(changes)))
        notebook = self._notebook.sort(reading.notebook, report.known, report.renamed, report.withheld)
        called = {"page": self._notebook.pages_called, "encounter": encounters_called}
        notebook = replace(notebook, maps=self._maps.sort(reading.notebook.maps, called, report.known, report.renamed))
        return replace(report, stash=self._sort_stash(reading.stash, report), notebook=notebook)

    def _sort_stash(self, stash: Stash | None, report: Report) -> Stash | None:
        """It is never added to another, or a file that was read twice would double the party's money."""
        if stash is None:
            return None
        table = self._scene.table
        if stash in (Stash.of(table), self.stash):
            report.known.append("The stash")
        elif table.stash or self.stash is not None:
            report.skipped.append(("The stash", "This campaign's own stash is not empty, and stays as it is."))
        else:
            self.stash = stash
            return stash
        return None

    def _untried(self, record: Record) -> Iterator[str]:
        """Goes on from where the last of this name stopped, so that many of one name cost no more than many names."""
        return self._renamings.setdefault((type(record), record.name), names.numberings(record.name))

    def _combatant(self, record: Character | Foe, as_stated: Record, report: Report) -> Record | None:
        origin = fingerprint(as_stated, self._scene.table.clock)
        known = origin in self._held
        if isinstance(record, Character) and not known and (old := self._sheets.pop(folded(record.name), None)):
            report.updatable.append(old.name)
            if self._update:
                self._held[origin] = old.name
                return replace(record, id=old.id, origin=origin)
        if known:
            name = self._held[origin]
        elif isinstance(record, Foe):
            name = next(one for one in self._untried(record) if folded(one) not in self._entries)
            self._entries.add(folded(name))
        else:
            roster.require_room(self._seated + 1)
            free = (one for one in self._untried(record) if not (one in self._party or self._joining.has_exactly(one)))
            name = next(free)
            self._joining.add(name)
            self._seated += 1
        self._held[origin] = name
        if isinstance(record, Foe):
            self._called.setdefault(folded(record.name), name)
        return None if known else replace(record, name=name, origin=origin)

    def _encounter(self, encounter: Prepared) -> Record | None:
        groups = tuple(replace(group, foe=self._called.get(folded(group.foe), group.foe)) for group in encounter.groups)
        for group in groups:
            if folded(group.foe) not in self._entries and folded(group.foe) not in self._stock:
                raise Refusal(f"Its foe {group.foe} is neither in the file nor in the bestiary.")
        wanted = replace(encounter, groups=groups)
        untried = self._untried(wanted)
        while folded(repr(wanted)) not in self._passed:
            name = next(untried)
            is_free = folded(name) not in self._encounters
            holder = self._encounters.setdefault(folded(name), replace(wanted, name=name))
            self._passed.add(folded(repr(replace(holder, name=wanted.name))))
            if is_free:
                return holder
        return None


def report_lines(report: Report) -> Iterator[str]:
    """The report as lines of text."""
    reading = report.reading
    yield f"{reading.file} ({reading.kind}): {report.tally}"
    yield from (f"  Note: {remark}" for remark in reading.remarks)
    if report.new:
        yield f"  Read: {'; '.join(found.record.name for found in report.new)}"
    yield from (f"  {table_files.told(table)}." for table in report.notebook.tables)
    if report.known:
        yield f"  Already here: {'; '.join(report.known)}"
    if report.renamed:
        yield f"  Kept under a new name, as another has the same: {'; '.join(report.renamed)}"
    if report.withheld:
        yield f"  {WITHHELD}: {'; '.join(report.withheld)}"
    yield from (f"  Changed {found.record.name}: {change}" for found in report.new for change in found.changes)
    yield from (f"  Skipped {label}: {cause}" for label, cause in report.skipped)
    yield from (f"  Check {found.record.name}: {warning}" for found in report.new for warning in found.warnings)
