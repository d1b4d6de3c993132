"""Asking for a campaign's file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gmdesk.storage import folders


def ask_for_campaign(parent: QWidget) -> Path | None:
    kinds = f"Campaigns (*{folders.SUFFIX});;All files (*)"
    chosen, _ = QFileDialog.getOpenFileName(parent, "Open a campaign", str(Path.home()), kinds)
    return Path(chosen) if chosen else None
