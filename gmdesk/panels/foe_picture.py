"""Choosing a foe's picture, for the table and for the bestiary alike."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmdesk.panels.desk import Desk
from gmdesk.widgets import pictures
from gmdesk.widgets.parts import Notice
from rules.core.action import Action


def choose(desk: Desk, parent: QWidget, portray: Callable[[str], Action], notice: Notice | None = None) -> None:
    """`portray` makes the action from the key of the stored picture."""
    if path := pictures.ask_for_picture(parent, "Choose a foe's picture"):
        campaign = desk.campaign
        desk.attempt(
            lambda: campaign.do(portray(campaign.file.add_picture(pictures.read_picture(path, pictures.FOE)))), notice
        )
