"""Colours, in dark and light, and the style sheet made from them."""

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from gmdesk.bundled import resource
from rules.words import Tone

THEMES = ("system", "dark", "light")
SCROLL_BAR = 10
"""Its thickness in pixels."""


class Colors(Struct, frozen=True, kw_only=True):
    window: str
    panel: str
    card: str
    button: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
    """For fills; `accent_text` is its shade for text and outlines."""
    accent_text: str
    on_accent: str
    glow: str
    good: str
    bad: str
    mark: str
    good_fill: str
    bad_fill: str
    mark_fill: str
    meters: tuple[str, str, str]

    def ink(self, tone: Tone) -> str:
        return {"good": self.good, "bad": self.bad, "accent": self.accent_text}.get(tone, self.text)

    def badge(self, tone: Tone) -> tuple[str, str]:
        """A tag's ink and fill."""
        badges = {"good": (self.good, self.good_fill), "bad": (self.bad, self.bad_fill)}
        return {**badges, "accent": (self.mark, self.mark_fill)}.get(tone, (self.text, self.button))


DARK = Colors(
    window="#15171c",
    panel="#1d2027",
    card="#272b34",
    button="#323743",
    hover="#404757",
    line="#3a404d",
    text="#ebe8e2",
    muted="#a3a9b5",
    accent="#f0b24a",
    accent_text="#f0b24a",
    on_accent="#1b1507",
    glow="#3a3427",
    good="#7fd6a8",
    bad="#f7a397",
    mark="#d9c6ff",
    good_fill="#22412f",
    bad_fill="#572b25",
    mark_fill="#43355f",
    meters=("#e5796a", "#62b98b", "#74a6f0"),
)
LIGHT = Colors(
    window="#e9e5dd",
    panel="#fbfaf7",
    card="#f0ede6",
    button="#dfdad0",
    hover="#d0c9bc",
    line="#c9c3b6",
    text="#22242a",
    muted="#565b66",
    accent="#f0b24a",
    accent_text="#855400",
    on_accent="#1b1507",
    glow="#fbebc8",
    good="#15653c",
    bad="#a12d1d",
    mark="#4f2f94",
    good_fill="#d3eedd",
    bad_fill="#f9dcd6",
    mark_fill="#e5dbf8",
    meters=("#cf5240", "#2f9463", "#3f79d1"),
)

_current = DARK
_em = 15.0


def colors() -> Colors:
    return _current


def em(times: float = 1) -> int:
    """Lengths are in lines of text, so that everything scales with it."""
    return round(_em * times)


def is_large_text() -> bool:
    """Whether the text is so large that what is less needed should give way."""
    return _em >= 22


def space(times: float) -> int:
    """A margin or a gap. These do not grow with the text, which needs the room."""
    return round(15 * times)


def font(scale: float = 1, *, bold: bool = False, base: QFont | None = None) -> QFont:
    scaled = QFont(base or QApplication.font())
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setBold(bold)
    return scaled


def apply(choice: str, text_percent: int = 100) -> str:
    """Set the font and colours, and return the style sheet that goes with them."""
    global _current, _em
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    light = choice == "light" or (choice == "system" and app.styleHints().colorScheme() == Qt.ColorScheme.Light)
    _current = c = LIGHT if light else DARK
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    system.setPointSizeF(max(system.pointSizeF(), 10) * text_percent / 100)
    app.setFont(system)
    _em = QFontInfo(system).pixelSize() * 1.16
    role, palette = QPalette.ColorRole, QPalette(QColor(c.button), QColor(c.window))
    for roles, color in (
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), c.text),
        ((role.Base, role.ToolTipBase), c.panel),
        ((role.AlternateBase,), c.card),
        ((role.PlaceholderText,), c.muted),
        ((role.Highlight, role.Accent), c.accent),
        ((role.HighlightedText,), c.on_accent),
        ((role.Link,), c.accent_text),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    app.setPalette(palette)
    sizes = {"pad": 3, "wide": 6 + em(0.2), "arrow": em(0.55), "step": em(1.05), "radius": em(0.4), "bar": SCROLL_BAR}
    points = {name: f"{system.pointSizeF() * scale:.1f}pt" for name, scale in _TEXT_SIZES.items()}
    values = {name: getattr(c, name) for name in c.__struct_fields__}
    sheet = resource("style.qss").read_text(encoding="utf-8")
    values |= {**points, **{name: f"{size}px" for name, size in sizes.items()}, "icons": resource("icons").as_posix()}
    for name in sorted(values, key=len, reverse=True):
        sheet = sheet.replace(f"@{name}", str(values[name]))
    return sheet


_TEXT_SIZES = {"normal": 1, "small": 0.88, "large": 1.3, "huge": 1.6}
