"""The campaign's clock (T13)."""

from rules.core.action import Action
from rules.core.play import Play
from rules.refusal import within
from rules.shared import conditions
from rules.words import MAX_NUMBER, counted

HOUR = 60
DAY = 24 * HOUR
DAWN = 8 * HOUR
"""The time of day at which a campaign begins."""


def time_of_day(clock: int) -> str:
    day, minutes = divmod(clock + DAWN, DAY)
    return f"Day {day + 1}, {minutes // HOUR:02}:{minutes % HOUR:02}"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, HOUR)
    if not hours:
        return counted(rest, "minute")
    if not rest:
        return counted(hours, "hour")
    return f"{counted(hours, 'hour')} {counted(rest, 'minute')}"


def advance(play: Play, minutes: int) -> None:
    then, now = play.table.clock, play.table.clock + minutes
    play.change(clock=now)
    conditions.end_where(play, lambda condition: condition.ends_at is not None and condition.ends_at <= now)
    play.game.pass_time(play)
    if (now + DAWN) // DAY > (then + DAWN) // DAY:
        play.game.pass_midnight(play)


class Wait(Action, frozen=True, kw_only=True):
    """Let some minutes pass."""

    verb = "wait"
    words = ("minutes",)

    minutes: int

    def apply(self, play: Play) -> None:
        within(self.minutes, 1, MAX_NUMBER, "The minutes to wait")
        play.announce(f"Time passes: {duration(self.minutes)}.", time_of_day(play.table.clock + self.minutes))
        advance(play, self.minutes)


class SetClock(Action, frozen=True, kw_only=True):
    """Set the time, in minutes since the campaign began."""

    verb = "clock"
    words = ("minutes",)

    minutes: int

    def apply(self, play: Play) -> None:
        within(self.minutes, 0, MAX_NUMBER, "The time")
        play.announce(f"The time is set to {time_of_day(self.minutes)}.")
        advance(play, self.minutes - play.table.clock)
