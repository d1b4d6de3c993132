"""Asking for a campaign's file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from gmdesk.storage import folders
from gmdesk.widgets.file_dialogs import ask_for_file


def ask_for_campaign(parent: QWidget) -> Path | None:
    return ask_for_file(parent, "Open a campaign", "Campaigns", [folders.SUFFIX])
