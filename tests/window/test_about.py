from PySide6.QtWidgets import QMessageBox

from gmdesk import __version__


def test_about_names_the_version(window, monkeypatch):
    said = []
    monkeypatch.setattr(QMessageBox, "about", lambda parent, title, text: said.append(text))
    window("d4").commands["about"].trigger()
    assert said[0].startswith(f"gmdesk {__version__}\n")
