"""Keeping users' text as text, in the places where Qt would read markup into it."""

from html import escape

from PySide6.QtGui import QKeySequence

from gmdesk.widgets.theme import Colors
from rules.words import shortened, spans


def html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def tip(text: str) -> str:
    """For tooltips, which guess at HTML."""
    return f"<qt>{html(text)}</qt>" if text else ""


def caption(text: str, most: int = 60) -> str:
    """For buttons and menus, where '&' marks a key and a tab starts a shortcut."""
    return shortened(text, most).replace("&", "&&")


def key_names(keys: str) -> str:
    """As this system writes them: Qt's Ctrl+V is ⌘V on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def ticked(text: str, is_on: bool) -> str:
    return f"{'☑' if is_on else '☐'} {text}"


def emphasised(marked: str, colors: Colors | None) -> str:
    """A line of the rules as HTML: names in bold, and outcomes in colour unless `colors` is None."""
    parts = []
    for text, tone in spans(marked):
        if tone in ("name", "secret"):
            parts.append(f"<b>{html(text)}</b>")
        elif tone != "plain" and colors:
            parts.append(f'<span style="color:{colors.ink(tone)}">{html(text)}</span>')
        else:
            parts.append(html(text))
    return "".join(parts)
