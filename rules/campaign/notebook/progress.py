"""Progress clocks (T25)."""

from msgspec.structs import replace

from rules.campaign.notebook import shelves
from rules.core.action import Action
from rules.core.notebook import ProgressClock
from rules.core.play import Play
from rules.refusal import Refusal, within
from rules.shared import names
from rules.words import dotted, mark, mention

LEAST_SEGMENTS, MOST_SEGMENTS, USUAL_SEGMENTS = 2, 24, 4
MAX_CLOCKS = 100


def check(clock: ProgressClock) -> None:
    within(clock.of, LEAST_SEGMENTS, MOST_SEGMENTS, "A progress clock's segments")
    within(clock.filled, 0, clock.of, "The filled segments")


def store(play: Play, *kept: ProgressClock) -> None:
    shelf = {clock.id: clock for clock in play.table.progress}
    play.change(progress=tuple(shelves.with_stored(play, shelf, kept, "progress clock", MAX_CLOCKS).values()))


def standing(clock: ProgressClock) -> str:
    count = "Full" if clock.filled == clock.of else f"{clock.filled} of {clock.of}"
    return dotted(count, "hidden" if clock.hidden else "")


def _mention(clock: ProgressClock) -> str:
    """Players read no line about a clock while it is hidden, even one from before it was."""
    return mention(clock.name, clock.id, clock.hidden)


class Progress(Action, frozen=True, kw_only=True):
    """Start a progress clock with of= segments, or fill it by= some (below 0, empty it)."""

    verb = "progress"
    words = ("clock",)

    clock: str
    of: int | None = None
    by: int | None = None
    hidden: bool | None = None
    name: str | None = None
    remove: bool = False

    def apply(self, play: Play) -> None:
        old = self._meant(play.table.progress)
        if old and self.remove:
            play.change(progress=tuple(clock for clock in play.table.progress if clock is not old))
            play.announce(f"The clock {_mention(old)} is put away.")
            return
        new = self._edited(old or ProgressClock(name=names.tidy(self.clock), of=USUAL_SEGMENTS))
        check(new)
        appears = old is None or (old.hidden and not new.hidden)
        if old and appears:
            # It goes last, as a new one would, so that its place does not tell how long it has been there (T16).
            play.change(progress=tuple(clock for clock in play.table.progress if clock is not old))
        store(play, new)
        _tell(play, None if appears else old, shelves.named(play.table.progress, new.name, "progress clock"))

    def _meant(self, clocks: tuple[ProgressClock, ...]) -> ProgressClock | None:
        """Starting one needs its whole name, so that it never changes one whose name starts alike."""
        exact = shelves.exactly(clocks, self.clock)
        if self.of is not None and not self.remove:
            return exact
        if self.remove or any(value is not None for value in (self.by, self.hidden, self.name)):
            return shelves.named(clocks, self.clock, "progress clock")
        if exact:
            raise Refusal(f"Say what to change about {exact.name}, such as by=1.")
        return None

    def _edited(self, clock: ProgressClock) -> ProgressClock:
        segments = clock.of if self.of is None else self.of
        return replace(
            clock,
            name=clock.name if self.name is None else names.tidy(self.name),
            of=segments,
            filled=max(min(clock.filled + (self.by or 0), segments), 0),
            hidden=clock.hidden if self.hidden is None else self.hidden,
        )

    @property
    def label(self) -> str:
        return "progress clock"


def _tell(play: Play, old: ProgressClock | None, new: ProgressClock) -> None:
    count = f"{new.filled} of {new.of}"
    if new.filled == new.of and not (old and old.filled == old.of):
        play.announce(f"The clock {_mention(new)} is {mark('full', 'accent')}.", count, kind="story")
    elif old and new.hidden and not old.hidden:
        play.confide(f"The clock {_mention(new)} is hidden.", count)
    else:
        play.announce(f"The clock {_mention(new)} stands at {count}.")
