"""The picture of the selected foes, which players see when one comes into sight and on its turn."""

from gmdesk.window.table_window import TableWindow
from rules.core.action import Action
from rules.core.table import Foe
from rules.shared.editing import Portray


def install(window: TableWindow) -> None:
    desk = window.desk

    def portray(key: str) -> Action:
        return Portray(who=desk.selection[0], also=desk.selection[1:], key=key)

    def choose() -> None:
        from gmdesk.panels import foe_picture

        foe_picture.choose(desk, window, portray)

    def enable() -> None:
        chosen = desk.selected()
        only_foes = bool(chosen) and all(isinstance(one, Foe) for one in chosen)
        give.setEnabled(only_foes)
        remove.setVisible(only_foes and any(one.portrait for one in chosen))

    give = window.command("foe-picture", "Selection", "Choose a &picture…", choose)
    remove = window.command("foe-picture-away", "Selection", "Remove the picture", lambda: desk.do(portray("")))
    desk.aimed.connect(enable)
    desk.changed.connect(enable)
    enable()
