"""Names for the zones of a fight, such as Stair, which an encounter can remember (C25)."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.campaign import encounters
from rules.core.action import Action
from rules.core.form import Form
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Encounter, ZoneName
from rules.refusal import Refusal
from rules.shared import zone_names
from rules.words import mark

SUGGESTIONS = {0: "Gate", 1: "Stair", 2: "Gallery"}


class NameZones(Action, frozen=True, kw_only=True):
    """On the table, or in a prepared `encounter` alone. An empty name takes the old one away."""

    verb = "zone"
    makes_headline = False

    names: tuple[ZoneName, ...]
    encounter: str = ""
    remember: bool = False
    """Also in the encounter that is on the table."""

    def apply(self, play: Play) -> None:
        table, where = play.table, ""
        encounter = encounters.named(table, self.encounter) if self.encounter else None
        if self.remember and not (encounter := encounter or table.encounters.get(table.loaded or 0)):
            raise Refusal("No encounter is on the table to remember the name: give one with encounter=.")
        if not self.encounter:
            play.change(zone_names=zone_names.changed(table.zone_names, self.names))
        if encounter:
            encounters.store(play, replace(encounter, zone_names=zone_names.changed(encounter.zone_names, self.names)))
            where = f"in {encounter.name}"
        for one in self.names:
            called = f"is called {mark(one.name.strip(), 'name')}" if one.name.strip() else "has no name"
            play.confide(f"Zone {one.number} {called}.", where)

    @property
    def label(self) -> str:
        return "zone's name"


class NameZone(Action, frozen=True, kw_only=True):
    """Name a zone until the fight ends, or in an encounter=. With remember=yes the loaded encounter keeps it too."""

    verb = "zone"
    words = ("zone", "name")
    prose = True
    makes_headline = False

    zone: int
    name: str = ""
    encounter: str = ""
    remember: bool = False

    def apply(self, play: Play) -> None:
        NameZones(names=(ZoneName(self.zone, self.name),), encounter=self.encounter, remember=self.remember).apply(play)

    @property
    def label(self) -> str:
        return "zone's name"


def ask(form: Form, scene: Scene, zones: Iterable[int] = (), encounter: Encounter | None = None) -> Action:
    """With no `zones`, for the usual ones and all that are taken or named."""
    now = {one.number: one.name for one in (encounter or scene.table).zone_names}
    if not zones:
        taken = () if encounter else (one.zone for one in scene.table.order())
        zones = sorted({-1, 0, 1, 2, 3, *now, *taken})
        form.say("The party begins in zone 0. The next zone is at short range, and any further one at long.")
    given = []
    for zone in zones:
        name = form.text(
            f"zone {zone}", f"Zone {zone}".replace("-", "−"), now.get(zone, ""), hint=SUGGESTIONS.get(zone, "")
        )
        form.new_row()
        if name != now.get(zone, ""):
            given.append(ZoneName(zone, name))
    loaded = None if encounter else scene.table.encounters.get(scene.table.loaded or 0)
    remember = loaded is not None and form.toggle("remember", f"Remember in {loaded.name}", True)
    if not given:
        raise Refusal("Nothing has been changed yet.")
    return NameZones(names=tuple(given), encounter=encounter.name if encounter else "", remember=remember)
