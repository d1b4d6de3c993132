"""Beside a page: a card for everything live that it links to, and the pages that link to it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmdesk.model.search import Found
from gmdesk.pages.notebook.link_cards import BRIEF, Carded, LinkCard
from gmdesk.pages.notebook.state import NotebookState, is_same
from gmdesk.panels.forecast import ForecastView
from gmdesk.widgets.fields.flow import Flow
from gmdesk.widgets.parts import STRETCH, Box, button, column, label
from gmdesk.widgets.rebuilt_area import RebuiltArea
from gmdesk.widgets.text import caption
from gmdesk.widgets.theme import colors, em
from rules.campaign import encounters
from rules.core.notebook import Page, RandomTable
from rules.core.table import Encounter, Foe
from rules.shared import links
from rules.shared.links import Linkable

MOST_CARDS = 12
MOST_PAGES = 30
NO_LINKS = "Type [[ to link a page, a foe, an encounter, a table or a clock. After Done it is here, ready to use."


class LinksPanel(Box):
    def __init__(self, state: NotebookState) -> None:
        super().__init__("panel", "Links")
        self._state, self._desk = state, state.desk
        self._about: Found = None
        self._asked_for: Found = None
        """What the GM last clicked, whose card is whole and has the forecast."""
        self._cards: list[Carded] = []
        self._pages: list[Page] = []
        self._backlinks: list[Page] = []
        self._drawn: tuple[object, ...] = ()
        self.forecast, self.area = ForecastView(state.desk), RebuiltArea(self._draw)
        self.area.setAccessibleName("Links")
        column(self.area, on=self, margin=0.7)

    @property
    def has_any(self) -> bool:
        """Whether what is open is of a kind that has links."""
        return isinstance(self._about, Linkable)

    def show_for(self, about: Found) -> None:
        if not is_same(about, self._about):
            self._asked_for = None
            self.area.verticalScrollBar().setValue(0)
        self._about = about
        linked = self._linked()
        self._cards = [thing for thing in linked[:MOST_CARDS] if type(thing) is not Page]
        self._pages = [thing for thing in linked if isinstance(thing, Page) and thing is not about]
        self._backlinks = self._state.backlinks(about) if isinstance(about, Linkable) else []
        table = self._desk.table
        linking = self._cards, self._pages, self._backlinks
        drawn = (type(about), linking, self._asked_for, table.bestiary, bool(table.fight))
        if (drawn, colors(), em()) != self._drawn:
            self._drawn = drawn, colors(), em()
            self.area.redraw()

    def bring_forward(self, thing: Found) -> None:
        self._asked_for = thing
        self.show_for(self._about)
        # Once the new cards have been laid out.
        QTimer.singleShot(0, self, self._scroll_to_asked_for)

    def _scroll_to_asked_for(self) -> None:
        for card in self.area.findChildren(LinkCard):
            if card.isVisible() and is_same(card.thing, self._asked_for):
                self.area.verticalScrollBar().setValue(card.y())

    def _linked(self) -> list[Carded]:
        """Encounters first, as a scene is most often opened to start one."""
        about, known = self._about, self._state.targets()
        things: list[Found] = []
        if isinstance(about, Page):
            things = [
                thing for target in links.targets_in(about.text) for thing in known.all(target, links.folder_of(about))
            ]
        elif isinstance(about, RandomTable):
            linked = (target for row in about.rows for target in links.targets_in(row.text))
            things = [thing for target in linked for thing in known.all(target)]
        elif isinstance(about, Encounter):
            things = [about, *encounters.foes_of(self._desk.table, about)]
        distinct = {(type(one), one.name): one for one in things if isinstance(one, Carded)}
        ordered = sorted(distinct.values(), key=lambda one: (isinstance(one, Page), not isinstance(one, Encounter)))
        ordered[MOST_CARDS - 1 :] = sorted(ordered[MOST_CARDS - 1 :], key=lambda one: not is_same(one, self._asked_for))
        return [latest for latest in map(self._state.latest, ordered) if isinstance(latest, Carded)]

    def _draw(self) -> QWidget:
        # The forecast outlives the cards, one of which holds it.
        self.forecast.setParent(self)
        self.forecast.hide()
        parts: list[QWidget] = []
        if self._cards or isinstance(self._about, Page):
            parts.append(label("IT LINKS TO", "caption"))
            parts += map(self._card, self._cards)
            if self._pages:
                parts.append(self._page_buttons(self._pages))
            elif not self._cards:
                parts.append(label(NO_LINKS, "muted", wrap=True))
        if isinstance(self._about, Linkable):
            parts += [label("PAGES THAT LINK TO IT", "caption"), self._page_buttons(self._backlinks)]
        content = QWidget()
        column(*parts, STRETCH, on=content)
        return content

    def _card(self, thing: Carded) -> LinkCard:
        card = LinkCard(self._state, thing, whole=is_same(thing, self._asked_for))
        if isinstance(thing, Foe) and len(thing.text) > BRIEF and not is_same(thing, self._asked_for):
            card.offer("Read all", partial(self.bring_forward, thing))
        if isinstance(thing, Encounter) and thing.groups:
            # One forecast at a time is enough work for the computer.
            if is_same(thing, self._asked_for if isinstance(self._asked_for, Encounter) else self._cards[0]):
                self.forecast.set_foes(encounters.foes_of(self._desk.table, thing))
                card.box.addWidget(self.forecast)
                self.forecast.show()
            else:
                card.offer("Forecast", partial(self.bring_forward, thing))
        return card

    def _page_buttons(self, pages: list[Page]) -> QWidget:
        if not pages:
            return label("None yet.", "muted")
        parts: list[QWidget] = []
        for page in pages[:MOST_PAGES]:
            made = button("", partial(self._state.turn_to, page), hint=page.name)
            made.setText(caption(page.name, 28))
            parts.append(made)
        if len(pages) > MOST_PAGES:
            parts.append(label(f"and {len(pages) - MOST_PAGES:,} more", "muted"))
        flow = Flow()
        flow.set_parts(parts)
        return flow
