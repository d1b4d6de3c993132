"""A scene, a fight or a night's rewards in sentences. No article, plural or pronoun is guessed for a name."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from rules.core.facts import Fact, Person
from rules.core.table import Side, Table
from rules.shared.belongings import money
from rules.shared.names import unnumbered
from rules.words import counted, first_few, listed, mark, plain

MOST_NAMED = 12
MOST_ALIKE = 2
"""More foes than this with one name are counted."""
FALLEN = ("defeated", "falling", "down", "last_stand", "unconscious", "debilitated", "dead")
OUT = (*FALLEN, "fled")


def names(people: Iterable[Person]) -> str:
    alike: dict[Hashable, list[Person]] = defaultdict(list)
    for person in people:
        alike[person.id if person.side == "pc" else unnumbered(person.name)].append(person)
    told = []
    for group in alike.values():
        if len(group) > MOST_ALIKE:
            told.append(f"{mark(unnumbered(group[0].name), 'name')} (×{len(group)})")
        else:
            told += [mark(person.name, "name") for person in group]
    return first_few(told, MOST_NAMED)


def clause(people: Sequence[Person], one: str, many: str) -> str:
    return f"{names(people)} {one if len(people) == 1 else many}"


def with_full_stop(text: str) -> str:
    return text if plain(text).rstrip("\"'”’»)").endswith((".", "!", "?", "…", "。")) else f"{text}."


class Passage:
    """What happens between two breaks in the story. Facts that are alike share a sentence."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._told: list[Fact | str] = []
        self._fallen: dict[int, Fact] = {}
        """The fact that tells of each one's fall, death or flight, while it holds."""
        self._risen: dict[int, Fact] = {}
        self._last_out: dict[int, str] = {}
        """The state that each one last fell to."""
        self._arrived: dict[int, Side] = {}
        self.start: Fact | None = None
        self.end: Fact | None = None

    @property
    def has_foes(self) -> bool:
        return bool(self.start) or "foe" in self._arrived.values()

    def say(self, sentence: str) -> None:
        self._told.append(with_full_stop(sentence))

    def add(self, fact: Fact) -> None:
        if fact.kind == "becomes":
            self._change_state(fact)
        elif fact.kind != "arrives" or fact.who[0].id not in self._arrived:
            self._told.append(fact)
        if fact.kind == "arrives":
            self._arrived[fact.who[0].id] = fact.who[0].side

    def forget_fall(self, who: int) -> None:
        self._unsay(self._fallen.pop(who, None))
        self._unsay(self._risen.pop(who, None))

    def _unsay(self, fact: Fact | None) -> None:
        if fact:
            self._told = [told for told in self._told if told is not fact]

    def leave_arrivals_to(self, fight: Fact) -> None:
        """A fight's first sentence names its foes."""
        fighting = {person.id for person in fight.who if person.side == "foe"}
        self._told = [
            told
            for told in self._told
            if isinstance(told, str) or told.kind != "arrives" or told.who[0].id not in fighting
        ]

    def _change_state(self, fact: Fact) -> None:
        """A foe is told by its last fate. A character's fall is told once, and then a death or a recovery."""
        (person,) = fact.who
        if person.side != "pc":
            self.forget_fall(person.id)
        if fact.state not in OUT:
            if person.id in self._fallen and person.id not in self._risen:
                self._told.append(fact)
                self._risen[person.id] = fact
            return
        self._unsay(self._risen.pop(person.id, None))
        ends_last_stand = self._last_out.get(person.id) == "last_stand"
        self._last_out[person.id] = fact.state
        if person.id not in self._fallen or ends_last_stand or fact.state in ("dead", "last_stand"):
            self._told.append(fact)
            self._fallen.setdefault(person.id, fact)

    def sentences(self) -> list[str]:
        order: list[list[Fact] | str] = []
        for told in self._told:
            if isinstance(told, str):
                order.append(told)
            elif group := _group_to_join(told, order):
                group.append(told)
            else:
                order.append([told])
        body = [told if isinstance(told, str) else self._sentence(told) for told in order]
        if self.end and not self.end.number and not body:
            return ["A fight nearly breaks out."]
        return [*_opening(self.start), *body, *_ending(self.end)]

    def _sentence(self, facts: list[Fact]) -> str:
        first, who = facts[0], [person for fact in facts for person in fact.who]
        if first.kind == "arrives":
            return self._arrival(who)
        if first.kind == "becomes":
            return _fate(who, first.state, first.by)
        if first.kind == "level":
            return f"{clause(who, 'reaches', 'reach')} {mark(f'level {first.number}', 'good')}."
        return self._find(facts)

    def _arrival(self, who: list[Person]) -> str:
        if who[0].side == "pc":
            return f"{clause(who, 'joins', 'join')} the party."
        if who[0].side == "ally":
            return f"{clause(who, 'stands', 'stand')} with the party."
        return f"{clause(who, 'joins', 'join')} the fight." if self.start else f"{clause(who, 'appears', 'appear')}."

    def _find(self, facts: list[Fact]) -> str:
        total = sum(fact.number for fact in facts)
        things = [money.in_words(self._table, total)] if total else []
        for thing, count in Counter(thing for fact in facts for thing in fact.words).items():
            things.append(thing if count == 1 else f"{thing} (×{count})")
        return f"{names(facts[0].who) or 'The party'} finds {listed(mark(thing, 'accent') for thing in things)}."


def _group_to_join(fact: Fact, order: list[list[Fact] | str]) -> list[Fact] | None:
    """The last of its like, unless that would tell it before a line, an arrival or something else about its people."""
    for earlier in reversed(order):
        if isinstance(earlier, str):
            return None
        if _likeness(earlier[0]) == _likeness(fact):
            return earlier
        if earlier[0].kind == "arrives" or any(_people(one) & _people(fact) for one in earlier):
            return None
    return None


def _people(fact: Fact) -> set[int]:
    return {person.id for person in (*fact.who, fact.by) if person}


def _likeness(fact: Fact) -> Hashable:
    if fact.kind == "arrives":
        return fact.kind, fact.who[0].side
    if fact.kind == "becomes" and fact.state not in OUT:
        return "rises"
    if fact.kind == "becomes":
        return fact.kind, fact.state, fact.who[0].side == "foe", fact.by
    if fact.kind == "level":
        return fact.kind, fact.number
    return fact.kind, fact.who


def _fate(who: list[Person], state: str, by: Person | None) -> str:
    if state not in OUT:
        return f"{clause(who, 'gets', 'get')} up again."
    if state == "last_stand":
        return f"{clause(who, 'makes', 'make')} a {mark('last stand', 'accent')}."
    if state == "unconscious" and not by:
        return f"{clause(who, 'is', 'are')} knocked out."
    if state == "fled":
        return f"{clause(who, 'flees', 'flee')}."
    if state == "dead":
        return f"{names([by])} kills {names(who)}." if by else f"{clause(who, 'dies', 'die')}."
    return f"{names([by])} fells {names(who)}." if by else f"{clause(who, 'falls', 'fall')}."


def _opening(start: Fact | None) -> Iterator[str]:
    if not start:
        return
    party = [person for person in start.who if person.side != "foe"]
    foes = [person for person in start.who if person.side == "foe"]
    if party and foes:
        yield f"{clause(party, 'fights', 'fight')} {names(foes)}."
    else:
        yield "A fight breaks out."


def _ending(end: Fact | None) -> Iterator[str]:
    if not end:
        return
    over = f"After {counted(end.number, 'round')} the fight is over" if end.number else "The fight is over"
    yield f"{over}, with {names(end.who)} still standing." if end.who else f"{over}."


def rewards(facts: Sequence[Fact]) -> Iterator[str]:
    """A whole night's XP, and what was bought with it."""
    latest = {fact.who[0].id: fact.who[0] for fact in facts}
    earners: dict[int, list[Person]] = defaultdict(list)
    for who, person in latest.items():
        earners[sum(fact.number for fact in facts if fact.kind == "xp" and fact.who[0].id == who)].append(person)
    sums = []
    for points, people in earners.items():
        deed = clause(people, "earns", "earn") if points > 0 else clause(people, "loses", "lose")
        if points:
            sums.append(f"{deed} {abs(points):,} XP{' each' if len(people) > 1 else ''}")
    if sums:
        yield f"Over the night, {'; '.join(sums)}."
    for who, person in latest.items():
        own = [fact for fact in facts if fact.who[0].id == who]
        if gains := [gain for fact in own if fact.kind == "advances" for gain in fact.words]:
            yield f"{names([person])} advances: {'; '.join(gains)}."
        if tiers := [fact.number for fact in own if fact.kind == "tier"]:
            yield f"{names([person])} reaches {mark(f'tier {tiers[-1]}', 'good')}."
        if learnt := [mark(fact.words[0], "accent") for fact in own if fact.kind == "learns"]:
            yield f"{names([person])} learns {listed(learnt)}."
