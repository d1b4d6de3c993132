"""Making a night's recap a page, for the GM to edit and show."""

from msgspec import Struct

from rules.campaign.notebook import pages
from rules.core.action import Action
from rules.core.limits import check_values
from rules.core.play import Play
from rules.shared import links, names

FOLDER = "Recaps"


class Draft(Struct, frozen=True):
    name: str
    text: str


class WriteRecap(Action, frozen=True, kw_only=True):
    """Make a page of the recap of the latest game night, or of night=N."""

    verb = "recap"

    night: int | None = None
    secrets: bool = False
    draft: Draft | None = None
    """The rules cannot read the log, so the campaign writes it."""

    def check_limits(self) -> None:
        check_values((self.night,))

    def apply(self, play: Play) -> None:
        assert self.draft
        # An earlier page of this night may have been edited, so it is never replaced.
        name = names.untaken(self.draft.name, {links.key(page.name) for page in play.table.pages.values()})
        pages.WritePage(page=name, text=self.draft.text, folder=FOLDER).apply(play)
