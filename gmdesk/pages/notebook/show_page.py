"""Showing a page or one of its boxes: the GM first reads the players' version, and chooses who gets it (T32)."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from gmdesk.panels.desk import Desk
from gmdesk.panels.popover import Popover
from gmdesk.widgets.page_html import PageHtml
from gmdesk.widgets.page_reader import PageReader
from gmdesk.widgets.theme import em, font
from rules.campaign.notebook import handouts, pages
from rules.core.notebook import Page
from rules.refusal import Refusal
from rules.views import notebook_forms

NOTHING = "<p>Nothing but its name.</p>"


def ask_to_show(desk: Desk, near: QWidget, page: Page) -> Popover:
    popover = Popover(desk, near, "Show", lambda form: notebook_forms.show(form, desk.scene(), page), "Show", 40)
    reader = PageReader("The players' version", desk.campaign.file.picture)
    reader.setFixedHeight(min(em(22), near.window().height() // 2))
    layout = popover.layout()
    assert isinstance(layout, QBoxLayout)
    layout.insertWidget(1, reader)

    def show_their_version() -> None:
        box = popover.form.picks.get("part")
        try:
            name, blocks = handouts.preview(desk.table, pages.box_alone(desk.table, page, int(box)) if box else page)
        except Refusal as refusal:
            popover.title.setText(str(refusal))
            reader.clear()
            return
        popover.title.setText(f"Players will read: {name}")
        reader.show_html(PageHtml().blocks(blocks) or NOTHING, font(1).pointSizeF())

    popover.form.picked.connect(show_their_version)
    show_their_version()
    return popover
