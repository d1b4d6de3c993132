"""A topic of the rules, and the house rules that its words follow."""

from functools import partial

from PySide6.QtWidgets import QTextBrowser

from gmdesk.model import reference
from gmdesk.model.library_listing import RuleEntry
from gmdesk.panels.desk import Desk
from gmdesk.widgets.fields.form_view import FormView
from gmdesk.widgets.parts import Box, button, column, label, scrolling
from gmdesk.widgets.text import html
from gmdesk.widgets.theme import colors, font
from rules.core.form import Choice, Form
from rules.shared.house_rules import Rule
from rules.words import spaced


class TopicView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Rules reference")

    def show_rule(self, entry: RuleEntry) -> None:
        """Lit among the others of its topic, which it often needs."""
        small, page = f"color:{colors().muted}; font-size:{font(0.88).pointSizeF():.1f}pt", ""
        for rule in entry.topic.rules:
            title, fill = f"<b>{html(rule.title)}</b>", ""
            if rule is entry.rule:
                title, fill = f'<a name="chosen">{title}</a>', f' bgcolor="{colors().glow}"'
            source = f'<span style="{small}">{reference.source_of(rule)}</span>'
            page += f"<tr><td{fill}>{title} &nbsp;{source}<br>{html(rule.text)}</td></tr>"
        self.setHtml(f'<table width="100%" cellspacing="0" cellpadding="7">{page}</table>')
        self.scrollToAnchor("chosen")


class HouseRules(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__("panel", "House rules")
        self._desk = desk
        self.switches: FormView[None] = FormView(self._ask)
        self.switches.leading = [
            button(f"All {preset} rules", partial(self._set, preset=preset)) for preset in desk.game.presets
        ]
        column(label("HOUSE RULES", "caption"), scrolling(self.switches), on=self, margin=0.7)
        self.switches.changed.connect(self._apply)
        desk.changed.connect(self.switches.refresh)
        self.switches.refresh()

    def _ask(self, form: Form) -> None:
        now = self._desk.scene().switches
        form.new_row()
        for name, switch in self._desk.game.switches.items():
            form.say(switch.title, "caption")
            choices = [Choice(value, spaced(value).capitalize(), meaning) for value, meaning in switch.values.items()]
            form.say(switch.values[form.choose(name, "", choices, now[name])])

    def _set(self, **values: str) -> None:
        self._desk.do(Rule(extras=values))

    def _apply(self) -> None:
        picks, self.switches.picks = self.switches.picks, {}
        if picks.items() - self._desk.scene().switches.items():
            self._set(**picks)
            self.switches.refresh()
