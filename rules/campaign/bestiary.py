"""The bestiary: the campaign's own entries, over the foes that come with the game."""

from itertools import count

from msgspec.structs import replace

from rules.core.action import Action, Enemy
from rules.core.play import GameRules, Play, UnwatchedPlay
from rules.core.table import Foe, Table
from rules.refusal import Refusal
from rules.shared import editing, foes, names
from rules.words import dotted, find, folded, listed, mark, pick, slug

MAX_ENTRIES = 20_000
ALONE = 1
"""The id of an entry on a table of its own."""
ON_THE_TABLE = ("side", "zone")
"""The fields of `set` that mean nothing for an entry."""


def entries(game: GameRules, table: Table) -> list[Foe]:
    """A stock foe has no id, and gives way to an own entry of its name."""
    own = sorted(table.bestiary.values(), key=lambda foe: foe.id)
    taken = {folded(foe.name) for foe in own}
    return own + [foe for foe in game.stock() if folded(foe.name) not in taken]


def exactly(game: GameRules, table: Table, name: str) -> Foe | None:
    wanted = folded(" ".join(name.split()))
    return next((foe for foe in (*table.bestiary.values(), *game.stock()) if folded(foe.name) == wanted), None)


def named(game: GameRules, table: Table, name: str) -> Foe:
    known = ((foe.name, foe) for foe in entries(game, table))
    return exactly(game, table, name) or pick(name, known, "bestiary entry called")


def meant(game: GameRules, table: Table, name: str) -> Foe | None:
    """What `foe NAME` means. A stock name must be whole, so that it never takes over a foe that the GM makes up."""
    own = ((foe.name, foe) for foe in table.bestiary.values())
    stock = (foe for foe in game.stock() if slug(foe.name) == slug(name))
    return exactly(game, table, name) or find(name, own) or next(stock, None)


def fresh(foe: Foe) -> Foe:
    """Whole, and with nothing of any fight on it."""
    return replace(
        foe,
        name=foe.true_name or foe.name,
        health=foe.max_health,
        state="active",
        conditions=(),
        hidden=False,
        absent=False,
        true_name="",
        reveal_on_turn=False,
        public_id=0,
        side="foe",
        zone=0,
    )


def store(play: Play, *kept: Foe) -> list[Foe]:
    """Add entries that have no id, and replace those that have one."""
    ids = count(play.table.next_id)
    stored = [replace(fresh(foe), id=foe.id or next(ids)) for foe in kept]
    bestiary = play.table.bestiary | {foe.id: foe for foe in stored}
    if len(bestiary) > MAX_ENTRIES:
        raise Refusal(f"A bestiary holds at most {MAX_ENTRIES:,} entries.")
    play.change(bestiary=bestiary, next_id=next(ids))
    return stored


def place(
    play: Play, entry: Foe, copies: int = 1, hidden: bool = False, ally: bool = False, distance: str = ""
) -> None:
    if entry.max_health < 1:
        raise Refusal(f"{entry.name} has no health, and would arrive defeated: give it some first.")
    foes.enter(play, replace(entry, origin="", side="ally" if ally else "foe"), copies, hidden, distance)


def alone(table: Table, entry: Foe) -> Table:
    """An entry as the only foe on a table, so that whatever edits a foe edits it too."""
    return Table(combatants={ALONE: replace(entry, id=ALONE)}, roster=(ALONE,), switches=table.switches)


def _taken(play: Play) -> set[str]:
    return {folded(foe.name) for foe in entries(play.game, play.table)}


class Place(Action, frozen=True, kw_only=True):
    """Put copies of an entry on the table."""

    verb = "foe"
    entry: str
    count: int = 1
    hidden: bool = False
    ally: bool = False

    def apply(self, play: Play) -> None:
        place(play, named(play.game, play.table, self.entry), self.count, self.hidden, self.ally)

    @property
    def label(self) -> str:
        return "adding foes"


class Keep(Action, frozen=True, kw_only=True):
    """Save a foe from the table as a new bestiary entry."""

    verb = "keep"
    words = ("foe",)
    foe: Enemy
    name: str = ""

    def apply(self, play: Play) -> None:
        foe = fresh(play.table.get(self.foe, Foe))
        name = names.untaken(names.tidy(self.name or names.unnumbered(foe.name)), _taken(play))
        store(play, replace(foe, id=0, name=name))
        play.confide(f"{mark(name, 'name')} is added to the bestiary.")

    @property
    def label(self) -> str:
        return "bestiary entry"


class Write(Action, frozen=True, kw_only=True):
    """Add or change a bestiary entry, with a foe's fields as for set; or copy=yes, or remove=yes."""

    verb = "entry"
    words = ("entry",)
    entry: str
    copy: bool = False
    remove: bool = False
    new: bool = False
    """Refuses a name that is taken."""
    change: Action | None = None
    """Any edit of the foe with the id ALONE."""
    extras: dict[str, str] = {}

    def apply(self, play: Play) -> None:
        game, table = play.game, play.table
        old = named(game, table, self.entry) if self.copy or self.remove else exactly(game, table, self.entry)
        if old and self.remove:
            _erase(play, old)
            return
        if old and self.new:
            raise Refusal(f"The bestiary already has an entry called {old.name}.")
        if old and not (self.copy or self.change or self.extras):
            raise Refusal(f"Say what to change about {old.name}, as FIELD=VALUE.")
        if old and self.copy:
            base = replace(old, id=0, origin="", name=names.untaken(old.name, _taken(play)))
        else:
            base = old or game.new_foe(names.tidy(self.entry), self.extras)
        entry = self._edited(play, base)
        if folded(entry.name) != folded(base.name) and folded(entry.name) in _taken(play):
            raise Refusal(f"The bestiary already has an entry called {entry.name}.")
        (entry,) = store(play, entry)
        figures = dotted(game.summary(table, entry).subtitle, f"health {entry.max_health}")
        play.confide(f"{entry.mention} is {'changed in' if old is base else 'added to'} the bestiary.", figures)

    def _edited(self, play: Play, entry: Foe) -> Foe:
        trial = UnwatchedPlay(play.game, alone(play.table, entry), play.dice)
        for key in ON_THE_TABLE:
            if key in self.extras:
                raise Refusal(f"An entry has no {key} until it is on the table.")
        if self.extras:
            editing.Set(who=ALONE, extras=self.extras).apply(trial)
        if self.change:
            self.change.apply(trial)
        edited = trial.table.get(ALONE, Foe)
        most = edited.health if edited.max_health == entry.max_health else edited.max_health
        return replace(edited, id=entry.id, max_health=most)

    @property
    def label(self) -> str:
        return "bestiary entry"


def _erase(play: Play, entry: Foe) -> None:
    if not entry.id:
        raise Refusal(f"{entry.name} comes with gmdesk, and cannot be removed.")
    encounters = play.table.encounters.values()
    if using := [one.name for one in encounters if any(group.entry == entry.id for group in one.groups)]:
        raise Refusal(f"Take {entry.name} out of {listed(using)} first.")
    play.change(bestiary={who: foe for who, foe in play.table.bestiary.items() if who != entry.id})
    play.confide(f"{entry.mention} is removed from the bestiary.")
