"""What the party is trying to do."""

from rules.core.action import Action
from rules.core.play import Play
from rules.core.table import Goal
from rules.refusal import Refusal
from rules.words import find, folded, mark, pick


def _open(play: Play) -> list[tuple[str, int]]:
    return [(goal.text, place) for place, goal in enumerate(play.table.goals) if not goal.resolved]


class _OnGoal(Action, frozen=True, kw_only=True):
    words = ("goal",)
    prose = True

    goal: str

    @property
    def text(self) -> str:
        if not self.goal.strip():
            raise Refusal("Say what the goal is.")
        return " ".join(self.goal.split())


class AddGoal(_OnGoal, frozen=True):
    """Give the party a goal."""

    verb = "goal"

    def apply(self, play: Play) -> None:
        if any(folded(text) == folded(self.text) for text, _ in _open(play)):
            raise Refusal(f"“{self.text}” is already a goal.")
        play.change(goals=(*play.table.goals, Goal(self.text)))
        play.announce(f"A new goal: {mark(self.text, 'accent')}.", kind="story")


class Resolve(_OnGoal, frozen=True):
    """Resolve a goal, listed or not."""

    verb = "resolve"

    def apply(self, play: Play) -> None:
        goals = list(play.table.goals)
        place = find(self.text, _open(play))
        text = self.text if place is None else goals.pop(place).text
        play.change(goals=(*goals, Goal(text, resolved=True)))
        play.announce(f"The party resolves a goal: {mark(text, 'good')}.", kind="story")
        play.game.resolve_goal(play)


class Abandon(_OnGoal, frozen=True):
    """Give up a goal."""

    verb = "abandon"

    def apply(self, play: Play) -> None:
        goals = list(play.table.goals)
        gone = goals.pop(pick(self.text, _open(play), "open goal"))
        play.change(goals=tuple(goals))
        play.announce(f"The party abandons a goal: {gone.text}.", kind="story")
