"""Asking where a file should go."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gmdesk.storage import folders


def ask_where(parent: QWidget, title: str, name: str, kind: str, suffix: str) -> Path | None:
    suggested = Path.home() / folders.file_name(name[:40], suffix)
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), f"{kind} (*{suffix})")
    if not chosen:
        return None
    # The dialog has asked about replacing only the name as it was typed.
    completed = Path(chosen + suffix)
    return Path(chosen) if Path(chosen).suffix or completed.exists() else completed
