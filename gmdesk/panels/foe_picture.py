"""Choosing a picture for a character, a foe or an entry of the bestiary."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gmdesk.panels.desk import Desk
from gmdesk.storage.savefile import picture_key
from gmdesk.widgets import file_dialogs
from gmdesk.widgets.parts import Notice
from rules.campaign.notebook import gallery
from rules.core.action import Action


def choose(
    desk: Desk, parent: QWidget, portray: Callable[[str], Action], notice: Notice | None = None, most: int = gallery.FOE
) -> None:
    """`portray` makes the action from the picture's key. It is stored no larger than it is shown."""
    # Not at the top, as Pillow is slow to load.
    from gmdesk.model.pictures import fitted, read

    def store(path: Path) -> None:
        image = fitted(read(path), most)
        desk.campaign.do(portray(picture_key(image)), pictures=[image])

    if path := file_dialogs.ask_for_picture(parent, "Choose a picture"):
        desk.attempt(lambda: store(path), notice)
