"""The Party page, new characters, the time of day, and loot on the selected foe."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.window.table_window import TableWindow
from rules.core.table import Character, Foe
from rules.views import loot_forms, table_forms


def install(window: TableWindow) -> None:
    _page(window)
    _time(window)
    _foes_loot(window)
    if warnings := plugin_of(window.desk.game).warnings(window.desk.game):
        more = f"\nThe page for a new character lists all {len(warnings)}." if len(warnings) > 3 else ""
        window.banner.say("\n".join(warnings[:3]) + more)


def _page(window: TableWindow) -> None:
    def builder() -> QWidget:
        from gmdesk.pages.party.builder import Builder

        return Builder(window.desk, window.pages.go_back)

    def party() -> QWidget:
        from gmdesk.pages.party.page import Party

        more = {"Print…": "print-sheet", "Copy as text": "copy-as-text"}
        return Party(window.desk, add.trigger, {text: window.commands[name].trigger for text, name in more.items()})

    def open_at(part: str) -> None:
        window.commands["party"].trigger()
        getattr(window.pages.page, part).setFocus()

    def open_one(who: int) -> None:
        window.commands["party" if isinstance(window.desk.table.combatants[who], Character) else "edit"].trigger()

    add = window.command(
        "add-character", "Party", "Add a &character…", partial(window.pages.turn, "builder", builder), "Ctrl+N"
    )
    window.page("party", "View", "&Party", party, "S", cards=True)
    window.command("sheets", "Party", "The character's sheet", partial(open_at, "sheet"))
    window.command("camp", "Party", "Rests and goals", partial(open_at, "camp"), "C")
    window.command("loot", "Party", "The stash and the loot", partial(open_at, "stash"), "U")
    window.initiative.list.opened.connect(open_one)


def _time(window: TableWindow) -> None:
    def set_time() -> None:
        window.ask("Set the time", lambda form: table_forms.set_clock(form, window.desk.scene()))

    window.command("wait", "Party", "&Wait…", lambda: window.ask("Let time pass", table_forms.wait, "Wait"), "W")
    window.command("clock", "Party", "Set the t&ime…", set_time)


def _foes_loot(window: TableWindow) -> None:
    desk = window.desk

    def place_loot() -> None:
        foe = desk.selected()[0]
        window.ask(
            f"{foe.name} · Loot", lambda form: loot_forms.foes_loot(form, desk.scene(), foe.id), "Save", width=34
        )

    def enable() -> None:
        chosen = desk.selected()
        command.setEnabled(len(chosen) == 1 and isinstance(chosen[0], Foe))

    command = window.command("foe-loot", "Selection", "L&oot…", place_loot)
    desk.aimed.connect(enable)
    desk.changed.connect(enable)
    enable()
