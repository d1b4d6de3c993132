"""What can be done to the selection. A right click, or the ⋯ of a selected row, shows its menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.widgets.text import caption
from gmdesk.window.menu_bar import fill
from gmdesk.window.table_window import TableWindow
from rules.campaign import bestiary
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.table import Character, Combatant, Foe
from rules.shared import editing, fight, foes, roster
from rules.views import ability_forms, table_forms
from rules.words import listed

MENU = (
    ("harm", "mark", "edit", "arm"),
    ("keep-active", "standing"),
    ("give-turn", "initiative", "move-up", "move-down", "go", "take-off-map"),
    ("flee", "side", "hide", "hide-until-turn", "absent"),
    ("foe-loot", "keep", "foe-picture", "foe-picture-away"),
    ("remove",),
)


def install(window: TableWindow) -> None:
    _SelectionMenu(window)


class _SelectionMenu(QObject):
    def __init__(self, window: TableWindow) -> None:
        super().__init__(window)
        self._window, self._desk, self._menu = window, window.desk, QMenu(window)
        self._when: dict[str, Callable[[list[Combatant]], bool]] = {}
        self._texts: dict[str, str] = {}
        self._menu.aboutToHide.connect(self._name_both_ways)
        self._add("edit", "&Edit…", self._edit, "F2", _one)
        self._add("harm", "&Damage or heal…", partial(self._harm, False), "D")
        self._add("heal", "&Heal…", partial(self._harm, True), "Ctrl+H")
        self._add("mark", "&Mark with a condition…", self._mark, "M")
        if ability_forms.standing_verb(self._desk.scene()):
            keeping = partial(self._ask_of_character, ability_forms.keep_active, "Active ability", "Keep active")
            self._add("keep-active", "Keep an ability a&ctive…", keeping, "", _one_character)
            giving = partial(self._ask_of_character, ability_forms.any_standing_effect, "Standing effect", "Save")
            self._add("standing", "S&tanding effect…", giving, "", _one_character)
        self._add("give-turn", "&Give the turn", self._give_turn, "G", self._can_take_turn)
        self._add("initiative", "Set i&nitiative…", self._initiative, "", self._has_initiative)
        self._add("move-up", "Move &up", partial(self._shift, -1), "Alt+Up", _one)
        self._add("move-down", "Move do&wn", partial(self._shift, 1), "Alt+Down", _one)
        if plugin_of(self._desk.game).gm_forms().move:
            self._add("go", "Change &zone…", self._go, "Z", _one)
            self._add("go-left", "One zone to the &left", partial(self._step, -1), "Alt+Left", _one)
            self._add("go-right", "One zone to the righ&t", partial(self._step, 1), "Alt+Right", _one)
        self._add("flee", "&Flee or return", self._toggle_fled, "L", partial(_all, Foe))
        self._add("side", "Change &sides", self._change_side, "X", _one_foe)
        self._add("hide", "Hide or re&veal", self._toggle_hidden, "H", partial(_all, Foe))
        self._add("hide-until-turn", "Hide until its turn", self._hide_until_turn, "", partial(_all, Foe))
        self._add("keep", "Save to the &bestiary", self._keep, "", _one_foe)
        if attacks_form := plugin_of(self._desk.game).foe_listing().attacks_form:
            self._add("arm", "Attac&ks…", partial(self._edit_attacks, attacks_form), "", _one_foe)
        self._add("absent", "&Absent or present", self._toggle_absent, "", partial(_all, Character))
        self._add("remove", "&Remove", lambda: self._do(roster.Remove(who=self._desk.selection)), "Del")
        for view in filter(None, (window.initiative.list, window.zones)):
            view.customContextMenuRequested.connect(partial(self._pop_up, view))
        self._desk.aimed.connect(self._enable)
        self._desk.changed.connect(self._enable)
        self._enable()

    def _add(
        self,
        name: str,
        text: str,
        run: Callable[[], object],
        keys: str,
        when: Callable[[list[Combatant]], bool] = bool,
    ) -> None:
        self._window.command(name, "Selection", text, run, keys)
        self._when[name], self._texts[name] = when, text

    def _enable(self) -> None:
        chosen = self._desk.selected()
        for name, when in self._when.items():
            self._window.commands[name].setEnabled(bool(chosen) and when(chosen))

    def _name_the_acts(self, chosen: list[Combatant]) -> None:
        """While the menu is open, a command that goes either way says which way."""
        acts = {
            "flee": "&Return" if any(one.state == "fled" for one in chosen) else "&Flee",
            "hide": "Re&veal" if any(one.hidden for one in chosen) else "Hide",
            "absent": "Mark &present" if any(one.absent for one in chosen) else "Mark &absent",
            "side": "Turn on the party" if chosen[0].side == "ally" else "Join the party's &side",
        }
        for name, text in acts.items():
            self._window.commands[name].setText(text)

    def _name_both_ways(self) -> None:
        for name, text in self._texts.items():
            self._window.commands[name].setText(text)

    def _pop_up(self, over: QWidget, point: QPoint) -> None:
        """It lists only what can be done to those who are selected."""
        chosen = self._desk.selected()
        if not chosen:
            return
        self._menu.clear()
        self._name_the_acts(chosen)
        fill(self._menu, MENU, {name: one for name, one in self._window.commands.items() if one.isEnabled()})
        if len(chosen) == 1:
            self._menu.addSeparator()
            for offer in (*table_forms.condition_offers(chosen[0]), *table_forms.item_offers(chosen[0])):
                self._menu.addAction(caption(offer.label), partial(self._do, offer.action))
        self._menu.popup(over.mapToGlobal(point))

    def _harm(self, heals: bool) -> None:
        from gmdesk.panels.order.harm import HarmForm

        showing = next((one for one in self._window.findChildren(HarmForm) if one.isVisible()), None)
        if showing and heals:
            showing.apply(heals)
        else:
            HarmForm(self._desk, self._window.stage, heals=heals)

    def _do(self, action: Action) -> None:
        self._desk.do(action, self._window.initiative.notice)

    def _shift(self, steps: int) -> None:
        self._window.initiative.list.shift(steps)

    def _step(self, zones: int) -> None:
        mover = self._desk.selected()[0]
        self._do(self._desk.game.move_to(mover.id, mover.zone + zones))

    def _go(self) -> None:
        desk, mover, ask = self._desk, self._desk.selected()[0], plugin_of(self._desk.game).gm_forms().move
        if ask:
            self._window.ask(mover.name, lambda form: ask(form, desk.campaign.scene(mover.id, desk.target)), "Move")

    def _toggle_fled(self) -> None:
        fled = tuple(foe.id for foe in self._desk.selected() if foe.state == "fled")
        self._do(foes.Flee(who=fled, back=True) if fled else foes.Flee(who=self._desk.selection))

    def _change_side(self) -> None:
        chosen = self._desk.selected()[0]
        self._do(editing.Set(who=chosen.id, extras={"side": "ally" if chosen.side == "foe" else "foe"}))

    def _edit(self) -> None:
        chosen = self._desk.selected()[0]
        self._window.ask(chosen.name, lambda form: table_forms.edit(form, self._desk.scene(), chosen.id), width=34)

    def _ask_of_character(self, ask: Callable[[Form, Scene, int], Action], title: str, verb: str) -> None:
        chosen = self._desk.selected()[0]
        self._window.ask(
            f"{title} of {chosen.name}", lambda form: ask(form, self._desk.scene(), chosen.id), verb, width=34
        )

    def _mark(self) -> None:
        who, title = self._desk.selection, f"Mark {listed(one.name for one in self._desk.selected())}"
        self._window.ask(title, lambda form: table_forms.mark(form, self._desk.scene(), who), "Mark")

    def _can_take_turn(self, chosen: list[Combatant]) -> bool:
        return len(chosen) == 1 and bool(self._desk.table.round) and chosen[0] is not self._desk.table.active

    def _give_turn(self) -> None:
        self._do(fight.GiveTurn(who=self._desk.selection[0]))

    def _has_initiative(self, chosen: list[Combatant]) -> bool:
        running = self._desk.table.fight
        return len(chosen) == 1 and _all(Character, chosen) and running is not None and running.to_beat is not None

    def _initiative(self) -> None:
        chosen = self._desk.selected()[0]
        self._window.ask(
            chosen.name, lambda form: table_forms.initiative(form, self._desk.scene(), chosen.id), width=18
        )

    def _toggle_hidden(self) -> None:
        hidden = tuple(foe.id for foe in self._desk.selected() if foe.hidden)
        self._do(foes.Reveal(who=hidden) if hidden else foes.Hide(who=self._desk.selection))

    def _hide_until_turn(self) -> None:
        self._do(foes.Hide(who=self._desk.selection, until_turn=True))

    def _keep(self) -> None:
        self._do(bestiary.Keep(foe=self._desk.selection[0]))

    def _edit_attacks(self, attacks_form: Callable[[Form, Foe], Action]) -> None:
        chosen = self._desk.selected()[0]
        self._window.ask(
            chosen.name, lambda form: attacks_form(form, self._desk.table.get(chosen.id, Foe)), "Save", width=34
        )

    def _toggle_absent(self) -> None:
        absent = tuple(character.id for character in self._desk.selected() if character.absent)
        self._do(roster.Present(who=absent) if absent else roster.Absent(who=self._desk.selection))


def _all(kind: type[Combatant], chosen: list[Combatant]) -> bool:
    return all(isinstance(combatant, kind) for combatant in chosen)


def _one(chosen: list[Combatant]) -> bool:
    return len(chosen) == 1


def _one_character(chosen: list[Combatant]) -> bool:
    return len(chosen) == 1 and _all(Character, chosen)


def _one_foe(chosen: list[Combatant]) -> bool:
    return len(chosen) == 1 and _all(Foe, chosen)
