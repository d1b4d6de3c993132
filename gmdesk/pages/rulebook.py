"""The house rules, beside a searchable reference that follows them."""

from functools import partial

from PySide6.QtWidgets import QTextBrowser, QWidget

from gmdesk.games.registry import plugin_of
from gmdesk.model import reference
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import STRETCH, Box, LineEdit, button, column, label, row, scrolling
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, font
from rules.core.form import Choice, Form
from rules.shared.house_rules import Rule
from rules.words import dotted, folded, spaced


class Rulebook(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.switches: FormView[None] = FormView(self._ask)
        self.search, self.text = LineEdit("Search the rules"), QTextBrowser(openLinks=False)
        self.search.setClearButtonEnabled(True)
        self.text.setAccessibleName("Rules reference")
        self.switches.leading = [
            button(f"All {preset} rules", partial(self._set, preset=preset)) for preset in desk.game.presets
        ]
        house, book = Box("panel", "House rules"), Box("panel", "Reference")
        column(label("HOUSE RULES", "caption"), scrolling(self.switches), on=house, margin=0.7)
        column(row(label("REFERENCE", "caption"), STRETCH, self.search), self.text, on=book, margin=0.7)
        box = row(house, book, on=self)
        box.setStretch(0, 2)
        box.setStretch(1, 3)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._show)
        self.switches.changed.connect(self._apply)
        desk.changed.connect(self._refresh)
        desk.restyled.connect(self._show)
        self._refresh()

    def _ask(self, form: Form) -> None:
        now = self._desk.scene().switches
        form.new_row()
        for name, switch in self._desk.game.switches.items():
            form.say(switch.title, "caption")
            choices = [Choice(value, spaced(value).capitalize(), meaning) for value, meaning in switch.values.items()]
            form.say(switch.values[form.choose(name, "", choices, now[name])], beside=True)

    def _set(self, **values: str) -> None:
        self._desk.do(Rule(extras=values))

    def _apply(self) -> None:
        picks, self.switches.picks = self.switches.picks, {}
        if picks.items() - self._desk.scene().switches.items():
            self._set(**picks)
            self.switches.refresh()

    def _refresh(self) -> None:
        self.switches.refresh()
        place = self.text.verticalScrollBar().value()
        self._show()
        self.text.verticalScrollBar().setValue(place)

    def _show(self) -> None:
        palette, words, page = colors(), folded(self.search.text()).split(), ""
        small = f"color:{palette.muted}; font-size:{font(0.88).pointSizeF():.1f}pt"
        plugin = plugin_of(self._desk.game)
        topics = reference.in_force(self._desk.scene(), plugin.rules_text()) + plugin.appendix(self._desk.game)
        for topic in topics:
            found = ""
            for rule in topic.rules:
                origin = dotted(rule.id, reference.ORIGINS[rule.origin])
                if rule.switch or rule.when:
                    origin += " · house rule"
                if all(word in folded(f"{topic.title} {rule.title} {rule.text} {origin}") for word in words):
                    mark = f'<span style="{small}">{origin}</span>'
                    found += f"<p><b>{html(rule.title)}</b> &nbsp;{mark}<br>{html(rule.text)}</p>"
            if found:
                page += f'<h3 style="color:{palette.accent_text}">{html(topic.title)}</h3>{found}'
        self.text.setHtml(page or "No rule has all of those words.")
