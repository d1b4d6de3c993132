"""The keyboard's way to what a line of the log offers: taking it back, and the effect of a defense."""

from functools import partial

from gmdesk.games.registry import plugin_of
from gmdesk.panels.desk import Desk
from gmdesk.window.table_window import TableWindow
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.refusal import Refusal
from rules.shared.take_back import TakeBack
from rules.words import plain

LINES_OFFERED = 300


def install(window: TableWindow) -> None:
    def take_back() -> None:
        window.ask("Take back a line", partial(_take_back, window.desk), "Take back", window.stage, 38)

    window.command("take-back", "Edit", "Take &back a line…", take_back, "Ctrl+Backspace")
    if not plugin_of(window.desk.game).gm_forms().effect:
        return
    effect = window.command("effect", "Roll", "Give a defense's &effect…", window.log.give_latest_effect, "E")

    def enable() -> None:
        effect.setEnabled(window.log.text.latest_opening() is not None)

    window.desk.changed.connect(enable)
    enable()


def _take_back(desk: Desk, form: Form) -> Action:
    entries = {
        str(one.id): one for one in reversed(desk.campaign.log(LINES_OFFERED)) if desk.campaign.can_take_back(one)
    }
    if not entries:
        form.say("No recent line has a hit, a healing or a condition to take back.")
        raise Refusal("There is nothing to take back.")
    choices = [Choice(number, plain(entry.line.text)) for number, entry in entries.items()]
    chosen = entries[form.choose("line", "", choices, menu=True)]
    form.say(plain(chosen.line.detail or chosen.line.text))
    return TakeBack(line=chosen.id)
