"""Prepared encounters: named groups of bestiary entries (T11)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign import bestiary
from rules.core.action import Action, Advice, Offer
from rules.core.play import GameRules, Play
from rules.core.table import Encounter, Foe, Group, Loot, Table, ZoneName
from rules.refusal import Refusal, within
from rules.shared import fight, names
from rules.shared.belongings import loot
from rules.shared.foes import MAX_AT_ONCE
from rules.shared.roster import MAX_COMBATANTS
from rules.words import dotted, folded, listed, one_of, pick

MOST_NAMED = 6


class Listed(Struct, frozen=True, kw_only=True):
    foe: str
    count: int = 1
    hidden: bool = False
    ally: bool = False
    distance: str = ""


class Prepared(Struct, frozen=True, kw_only=True):
    """An encounter outside any campaign: it names its entries."""

    name: str
    note: str = ""
    groups: tuple[Listed, ...] = ()
    loot: Loot = Loot()
    zone_names: tuple[ZoneName, ...] = ()


def every(table: Table) -> list[Encounter]:
    return sorted(table.encounters.values(), key=lambda encounter: encounter.id)


def named(table: Table, name: str) -> Encounter:
    return pick(name, ((one.name, one) for one in every(table)), "encounter called")


def prepared(table: Table, encounter: Encounter) -> Prepared:
    groups = (
        Listed(
            foe=table.bestiary[one.entry].name, count=one.count, hidden=one.hidden, ally=one.ally, distance=one.distance
        )
        for one in encounter.groups
    )
    return Prepared(
        name=encounter.name,
        note=encounter.note,
        groups=tuple(groups),
        loot=encounter.loot,
        zone_names=encounter.zone_names,
    )


def foes_of(table: Table, encounter: Encounter) -> list[Foe]:
    """One record for each copy."""
    return [
        replace(table.bestiary[group.entry], hidden=group.hidden, side="ally" if group.ally else "foe")
        for group in encounter.groups
        for _ in range(group.count)
    ]


def told(encounter: Prepared) -> str:
    parts = []
    for group in encounter.groups:
        facts = ", ".join(
            filter(None, ("ally" if group.ally else "", group.distance, "hidden" if group.hidden else ""))
        )
        name = f"{group.foe} ({facts})" if facts else group.foe
        parts.append(f"{group.count} × {name}")
    return dotted(*parts)


def distance_named(game: GameRules, typed: str) -> str:
    if typed and not game.distances:
        raise Refusal("This game has no distances.")
    return one_of(typed, game.distances, "distance") if typed else ""


def check_counts(counts: list[int]) -> None:
    for count in counts:
        within(count, 1, MAX_AT_ONCE, "The number of foes in a group")
    within(sum(counts), 0, MAX_COMBATANTS, "The number of foes in an encounter")


def store(play: Play, *kept: Encounter) -> list[Encounter]:
    """Add those that have no id, and replace those that have one."""
    encounters = dict(play.table.encounters)
    taken = {folded(other.name): other.id for other in encounters.values()}
    stored = []
    for encounter in kept:
        check_counts([group.count for group in encounter.groups])
        encounter = replace(encounter, id=encounter.id or play.new_id(), name=names.tidy(encounter.name))
        if taken.setdefault(folded(encounter.name), encounter.id) != encounter.id:
            raise Refusal(f"There is already an encounter called {encounter.name}.")
        encounters[encounter.id] = encounter
        stored.append(encounter)
    if len(encounters) > max(bestiary.MAX_ENTRIES, len(play.table.encounters)):
        raise Refusal(f"A campaign holds at most {bestiary.MAX_ENTRIES:,} encounters.")
    play.change(encounters=encounters)
    return stored


def store_prepared(play: Play, prepared: Sequence[Prepared]) -> None:
    entries = {folded(foe.name): foe.id for foe in play.table.bestiary.values()}
    kept = []
    for encounter in prepared:
        groups = []
        for group in encounter.groups:
            if folded(group.foe) not in entries:
                entries[folded(group.foe)] = entry_id(play, group.foe)
            entry, distance = entries[folded(group.foe)], distance_named(play.game, group.distance)
            groups.append(
                Group(entry=entry, count=group.count, hidden=group.hidden, ally=group.ally, distance=distance)
            )
        kept.append(
            Encounter(
                name=encounter.name,
                note=encounter.note,
                groups=tuple(groups),
                loot=encounter.loot,
                zone_names=encounter.zone_names,
            )
        )
    store(play, *kept)


def entry_id(play: Play, name: str) -> int:
    """A stock foe is copied into the campaign, so that no later gmdesk changes a prepared evening."""
    entry = bestiary.named(play.game, play.table, name)
    return entry.id or bestiary.store(play, entry)[0].id


class Prepare(Action, frozen=True, kw_only=True):
    """Make or change an encounter: foe= adds a group, and group=N changes one (count=0 takes it out)."""

    verb = "encounter"
    words = ("encounter",)
    encounter: str
    foe: str = ""
    group: int | None = None
    count: int | None = None
    hidden: bool | None = None
    ally: bool | None = None
    distance: str | None = None
    at: str | None = None
    """Where the group's foes stand on the map in play, or 'none' to take the encounter off its map."""
    name: str | None = None
    note: str | None = None
    remove: bool = False

    def apply(self, play: Play) -> None:
        if self.remove:
            gone = named(play.table, self.encounter)
            play.change(encounters={key: one for key, one in play.table.encounters.items() if one is not gone})
            play.confide(f"The encounter {gone.name} is removed.")
            return
        wanted = folded(names.tidy(self.encounter))
        old = next((one for one in every(play.table) if folded(one.name) == wanted), Encounter(name=self.encounter))
        name, note = old.name if self.name is None else self.name, old.note if self.note is None else self.note
        new = replace(old, name=name, note=note.strip(), groups=self._groups(play, old))
        (new,) = store(play, new if self.at is None else self._set_out(play, new, self.at))
        play.confide(
            f"The encounter {new.name} is {'changed' if old.id else 'prepared'}.", told(prepared(play.table, new))
        )

    def _set_out(self, play: Play, encounter: Encounter, at: str) -> Encounter:
        from rules.campaign.maps import pins

        if folded(at) == "none":
            return replace(encounter, map=None, groups=tuple(replace(one, spots=()) for one in encounter.groups))
        if self.foe:
            return pins.with_spots(play.table, encounter, len(encounter.groups), at)
        if self.group is None or self.count == 0:
            raise Refusal("Say whose places those are, with foe= or group=.")
        return pins.with_spots(play.table, encounter, self.group, at)

    def _groups(self, play: Play, encounter: Encounter) -> tuple[Group, ...]:
        groups = list(encounter.groups)
        given = {key: value for key in ("count", "hidden", "ally") if (value := getattr(self, key)) is not None}
        if self.distance is not None:
            given["distance"] = distance_named(play.game, self.distance)
        if self.foe:
            new = Group(entry=entry_id(play, self.foe), **given)
            within(new.count, 1, MAX_AT_ONCE, "The number of foes")
            for place, old in enumerate(groups):
                if self.at is None and replace(old, count=new.count, spots=()) == new:
                    groups[place] = replace(old, count=old.count + new.count)
                    return tuple(groups)
            return (*groups, new)
        if self.group is not None:
            if not 1 <= self.group <= len(groups):
                raise Refusal(f"{encounter.name} has no group {self.group}.")
            groups[self.group - 1] = replace(groups[self.group - 1], **given)
        elif given:
            raise Refusal("Say which foe to add, with foe=, or which group to change, with group=.")
        return tuple(group for group in groups if group.count)


class Load(Action, frozen=True, kw_only=True):
    """Put an encounter's foes on the table, and with start=yes start the fight."""

    verb = "load"
    words = ("encounter",)
    prose = True
    encounter: str
    start: bool = False

    def apply(self, play: Play) -> None:
        encounter = named(play.table, self.encounter)
        if not encounter.groups:
            raise Refusal(f"{encounter.name} has no foes yet.")
        # Foes who join others come to their place. New names would also give away those who join unseen (T16).
        sets_the_scene = not (play.table.fight or any(not foe.hidden for foe in play.table.standing_foes()))
        play.confide(f"Encounter: {encounter.name}. {encounter.note}".strip(), kind="note")
        if encounter.map:
            from rules.campaign.maps import pins

            pins.bring_on(play, encounter)
        else:
            for group in encounter.groups:
                entry = play.table.bestiary[group.entry]
                bestiary.place(play, entry, group.count, group.hidden, group.ally, group.distance)
        play.change(encounter_loot=loot.together(play.table.encounter_loot, encounter.loot))
        if sets_the_scene:
            play.change(zone_names=encounter.zone_names or play.table.zone_names, loaded=encounter.id)
        if self.start and not play.table.fight:
            fight.Start().apply(play)

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        kinds = {folded(names.unnumbered(foe.name)) for foe in foes_of(table, named(table, self.encounter))}
        here = [foe.name for foe in table.every(Foe) if folded(names.unnumbered(foe.true_name or foe.name)) in kinds]
        if not here:
            return None
        who = listed(here if len(here) <= MOST_NAMED else [*here[:MOST_NAMED], "more"])
        start = Offer("Start with those", fight.Start()) if self.start and not table.fight else None
        return Advice(f"Already on the table: {who}.", start, confirm=True, anyway="Add the encounter too")

    @property
    def label(self) -> str:
        return "start of encounter"
