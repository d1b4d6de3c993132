"""The prepared encounters, one at a time, with its forecast."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from gmdesk.model.campaign import Change
from gmdesk.panels.desk import Desk
from gmdesk.panels.forecast import ForecastView
from gmdesk.panels.popover import Popover
from gmdesk.panels.question import do_or_ask
from gmdesk.widgets.fields.controls import Picker
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import STRETCH, Box, Elided, Notice, button, column, label, menu_button, row
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.text import ticked
from rules.campaign import encounters, zone_names
from rules.campaign.encounters import Load, Prepare
from rules.campaign.placing_loot import PlaceLoot
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.table import Encounter, Foe, Group
from rules.shared.belongings import loot
from rules.views import bestiary_forms, loot_forms
from rules.words import dotted


class EncounterPanel(Box):
    started = Signal()

    def __init__(self, desk: Desk, print_one: Callable[[int], object]) -> None:
        super().__init__("panel", "Encounters")
        self._desk, self._print = desk, print_one
        self._shown = max(desk.table.encounters, default=0)
        self.picker, self.notice, self.area = Picker(), Notice(), RebuiltArea(self._draw)
        self.picker.setAccessibleName("Encounter")
        self.forecast = ForecastView(desk)
        heading = row(Elided("ENCOUNTERS", "caption"), STRETCH, button("+ Encounter", partial(self._edit, None)))
        self._buttons = Flow()
        column(heading, self.picker, self._buttons, self.notice, self.area, on=self, margin=0.7).setStretch(4, 1)
        self.picker.activated.connect(self._turn)
        desk.changed.connect(self._saved)
        self._refresh()

    @property
    def current(self) -> Encounter | None:
        return self._desk.table.encounters.get(self._shown)

    def add(self, entry: Foe, count: int, hidden: bool, ally: bool) -> None:
        """To the encounter in view, or to a new one named after the foe."""
        name = self.current.name if self.current else bestiary_forms.free_title(self._desk.scene(), entry.name)
        self._desk.do(Prepare(encounter=name, foe=entry.name, count=count, hidden=hidden, ally=ally), self.notice)

    def show_encounter(self, encounter: Encounter) -> None:
        self._shown = encounter.id
        self._refresh()

    def _turn(self, place: int) -> None:
        self.show_encounter(encounters.every(self._desk.table)[place])

    def _saved(self, change: Change) -> None:
        known = self._desk.table.encounters
        new = known.keys() - change.before.encounters.keys()
        if new or self._shown not in known:
            self._shown = max(new or known, default=0)
        self.notice.say()
        self._refresh()

    def _refresh(self) -> None:
        table = self._desk.table
        self.picker.offer(tuple(Choice(str(one.id), one.name) for one in encounters.every(table)), str(self._shown))
        self.picker.setHidden(not table.encounters)
        self._offer_buttons()
        self.area.redraw()
        self.forecast.set_foes(encounters.foes_of(table, self.current) if self.current else ())

    def _draw(self) -> QWidget:
        content, encounter = QWidget(), self.current
        box = column(on=content)
        if not (encounter and encounter.groups):
            box.addWidget(label("Pick a foe in the list and add it to the encounter.", "muted", wrap=True))
        if encounter:
            for place, group in enumerate(encounter.groups, 1):
                box.addLayout(self._group(encounter, place, group))
            if encounter.zone_names:
                box.addWidget(label(f"Zones: {dotted(*(one.name for one in encounter.zone_names))}", wrap=True))
            if encounter.loot:
                box.addWidget(label(f"Loot: {loot.in_words(self._desk.table, encounter.loot)}", wrap=True))
            if encounter.note:
                box.addWidget(label(encounter.note, "muted", wrap=True))
        box.addStretch()
        return content

    def _group(self, encounter: Encounter, place: int, group: Group) -> QLayout:
        name = self._desk.table.bestiary[group.entry].name

        unchanged = Prepare(encounter=encounter.name, group=place)

        def changing(text: str, hint: str, action: Prepare) -> QPushButton:
            made = button(text, partial(self._desk.do, action, self.notice), hint=hint)
            made.setAccessibleName(f"{hint}, group {place}")
            return made

        fewer = changing("−", f"One {name} fewer", replace(unchanged, count=group.count - 1))
        more = changing("+", f"One more {name}", replace(unchanged, count=group.count + 1))
        line = row(Elided(f"{group.count} × {name}"), fewer, more)
        line.setStretch(0, 1)
        choices: list[QWidget] = [
            changing(ticked("Hidden", group.hidden), f"Hide {name}", replace(unchanged, hidden=not group.hidden)),
            changing(ticked("Ally", group.ally), f"{name} as an ally", replace(unchanged, ally=not group.ally)),
        ]
        if self._desk.game.distances:
            choices.append(self._distance(encounter, unchanged, group))
        return column(line, row(*choices, STRETCH))

    def _distance(self, encounter: Encounter, unchanged: Prepare, group: Group) -> Picker:
        picker = Picker()
        picker.setAccessibleName(f"Distance, group {unchanged.group}")
        usual = Choice("", "With party" if group.ally else "As usual")
        names = {one.number: one.name for one in encounter.zone_names}
        distances = enumerate(self._desk.game.distances)
        places = (Choice(one, dotted(one.capitalize(), names.get(zone, ""))) for zone, one in distances)
        picker.offer((usual, *places), group.distance)
        picker.activated.connect(lambda: self._desk.do(replace(unchanged, distance=picker.currentData()), self.notice))
        return picker

    def _offer_buttons(self) -> None:
        """Above the groups, so that no number of those can push Start out of view."""
        encounter, parts = self.current, []
        if encounter:
            more: dict[str, Callable[[], object]] = {
                "Name and note…": partial(self._edit, encounter),
                "Loot…": partial(self._edit_loot, encounter),
                **({"Name the zones…": partial(self._name_zones, encounter)} if self._desk.game.distances else {}),
                "Print…": partial(self._print, encounter.id),
                "Remove": partial(self._desk.do, Prepare(encounter=encounter.name, remove=True), self.notice),
            }
            if encounter.groups:
                start = "Join the fight" if self._desk.table.fight else "Start"
                parts.append(button(start, partial(self._load, encounter, True), "primary"))
            if encounter.groups and not self._desk.table.fight:
                parts.append(button("Set out", partial(self._load, encounter, False), hint="With no fight yet"))
            parts.append(menu_button("⋯", more, hint="More for this encounter"))
        self._buttons.set_parts(parts)

    def _load(self, encounter: Encounter, start: bool) -> None:
        do_or_ask(self._desk, self, Load(encounter=encounter.name, start=start), self.notice, self.started.emit)

    def _name_zones(self, encounter: Encounter) -> None:
        desk, title = self._desk, f"{encounter.name} · Zones"
        Popover(desk, self, title, lambda form: zone_names.ask(form, desk.scene(), encounter=encounter), "Save")

    def _edit_loot(self, encounter: Encounter) -> None:
        def ask(form: Form) -> Action:
            return loot_forms.place_loot(form, self._desk.scene(), PlaceLoot(encounter=encounter.name), encounter.loot)

        Popover(self._desk, self, f"{encounter.name} · Loot", ask, "Save", 34)

    def _edit(self, old: Encounter | None) -> None:
        title, scene = old.name if old else "A new encounter", self._desk.scene
        Popover(self._desk, self, title, lambda form: bestiary_forms.encounter(form, scene(), old), "Save")
