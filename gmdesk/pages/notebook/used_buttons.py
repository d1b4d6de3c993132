"""Which buttons of the pages the GM has used since opening the campaign, so that no reward is given twice."""

from gmdesk.model.campaign import Campaign, Change
from rules.core.notebook import Page


class UsedButtons:
    def __init__(self, campaign: Campaign) -> None:
        self._step = 0
        """Actions done, less those undone."""
        self._first_used_at: dict[tuple[int, str], int] = {}
        """By page and typed line."""
        # First, as other listeners draw the pages.
        campaign.listeners.insert(0, self._follow)

    def _follow(self, change: Change) -> None:
        self._step += -1 if change.how == "undo" else 1
        if change.how == "do":
            self._first_used_at = {button: step for button, step in self._first_used_at.items() if step < self._step}

    def add(self, page: Page, line: str) -> None:
        """Just after its action."""
        self._first_used_at.setdefault((page.id, line), self._step)

    def now(self) -> set[tuple[int, str]]:
        return {button for button, step in self._first_used_at.items() if step <= self._step}
