import pytest
from PySide6.QtGui import QColor

from gmdesk.widgets import theme


def contrast(one, other):
    def light(color):
        linear = [
            part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in QColor(color).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


@pytest.mark.parametrize("c", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
def test_text_contrast_is_at_least_4_5(c):
    inks, grounds = (c.text, c.muted, c.good, c.bad, c.accent_text), (c.window, c.panel, c.card, c.glow)
    pairs = [(ink, ground) for ink in inks for ground in grounds] + [(c.on_accent, c.accent), (c.text, c.hover)]
    pairs += [c.badge(tone) for tone in ("plain", "good", "bad", "accent")] + [(c.muted, c.button)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
