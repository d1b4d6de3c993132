"""The text of the abilities that are active on whoever is about to roll or to be hit."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, font
from rules.core.summary import SheetEntry
from rules.words import shortened

BRIEF, WHOLE = 240, 1500
"""Characters of text, shared among the abilities."""
MOST = 4
"""Further ones are only named."""


class AtHand(QLabel):
    """It takes no room while nothing is active. A long text is cut short until the GM asks for more."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._entries: Sequence[SheetEntry] = ()
        self._is_whole = False
        self.setAccessibleName("Active abilities")
        self.setMinimumWidth(1)
        self.linkActivated.connect(self._toggle)
        self.hide()

    def show_entries(self, entries: Sequence[SheetEntry]) -> None:
        if [one.name for one in entries] != [one.name for one in self._entries]:
            self._is_whole = False
        self._entries = entries
        self.setVisible(bool(entries))
        if entries:
            self.setText(self._html())

    def _toggle(self) -> None:
        self._is_whole = not self._is_whole
        self.setText(self._html())

    def _html(self) -> str:
        palette, shown = colors(), self._entries[:MOST]
        each = (WHOLE if self._is_whole else BRIEF) // len(shown)
        lines = []
        for one in shown:
            text = f'<span style="color:{palette.muted}">{html(shortened(one.text, each))}</span>'
            lines.append(f'<b style="color:{palette.mark}">{html(one.name)}</b> {html(one.figure)} &nbsp;{text}')
        if rest := self._entries[MOST:]:
            lines.append(html(shortened(", ".join(one.name for one in rest), BRIEF)))
        if self._is_whole or any(len(one.text) > each for one in shown):
            lines[-1] += f' <a href="toggle">{"less" if self._is_whole else "more"}</a>'
        return f'<span style="font-size:{font(0.92).pointSizeF():.1f}pt">{"<br>".join(lines)}</span>'
