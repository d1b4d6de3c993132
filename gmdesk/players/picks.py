"""What a player has picked so far, and the keys that follow from it."""

from collections.abc import Callable
from functools import partial

from gmdesk.players.board import Key
from rules.core.form import Field
from rules.dice.faces import faces_of
from rules.views.players import Prompt, Request, SeenCard, View

MOST_CARDS, MOST_CHIPS, MOST_CHOICES, MOST_FACES = 8, 7, 60, 20
DICE = "\tdice"


class Picks:
    def __init__(
        self, prompt: Callable[[Request], Prompt], send: Callable[[Request], str], changed: Callable[[], None]
    ) -> None:
        self._prompt, self._send, self._changed = prompt, send, changed
        self.view, self.who, self.page = View(), 0, ""
        self.card: int | None = None
        self.picks: dict[str, str] = {}
        self.typed = ""
        self.prompt = Prompt()
        self._open = ""
        """The field whose choices fill the board, or DICE."""
        self._refusal = ""

    def follow(self, view: View) -> None:
        """A new turn picks whoever is up, and a new card whoever must answer it."""
        old, self.view = self.view, view
        party = [one.id for one in view.party]
        if (old.turn, old.round, old.page) != (view.turn, view.round, view.page) or self.who not in party:
            self._turn_to(next((who for who in (view.turn, self.who, *party) if who and who in party), 0), view.page)
            self._to_a_card()
        elif old.cards != view.cards:
            has_new_card = any(card not in old.cards for card in view.cards)
            if not self._chosen_card() and (self.card is not None or has_new_card):
                self._turn_to(view.turn if view.turn and view.turn in party else self.who, self.page)
                self._to_a_card(old)
        self._ask()

    def _to_a_card(self, old: View | None = None) -> None:
        cards = list(self.view.cards)
        fresh = [card for card in cards if old and card not in old.cards]
        own = [card for card in cards if card.who == self.who]
        if found := fresh or own or (cards if old or not self.view.turn else []):
            self.card, self.who = found[0].id, found[0].who

    def _chosen_card(self) -> SeenCard | None:
        return next((card for card in self.view.cards if card.id == self.card), None)

    def _turn_to(self, who: int, page: str, card: int | None = None) -> None:
        self.who, self.page, self.card = who, page, card
        self.picks, self.typed, self._open, self._refusal = {}, "", "", ""

    def _request(self, button: int = 0) -> Request:
        return Request(who=self.who, page=self.page, card=self.card, picks=self.picks, button=button, faces=self.typed)

    def _ask(self) -> None:
        self.prompt = self._prompt(self._request()) if self.who else Prompt()
        self._changed()

    @property
    def target(self) -> int:
        return next((int(field.value) for field in self.prompt.fields if field.key == "foe"), 0)

    def tap(self, who: int) -> None:
        """A character becomes the one who acts, and a foe the target."""
        if any(one.id == who for one in self.view.party):
            cards = (card.id for card in self.view.cards if card.who == who)
            self._go(who, self.page, next(cards, None))
            return
        if not self.target:
            self._turn_to(self.who, self.view.pages[0].value)
        self._pick("foe", str(who))

    def next_character(self) -> None:
        if party := [one.id for one in self.view.party]:
            self.tap(party[(party.index(self.who) + 1) % len(party)])

    def _go(self, who: int, page: str, card: int | None = None) -> None:
        self._turn_to(who, page, card)
        self._ask()

    def _pick(self, key: str, value: str) -> None:
        self.picks, self._open, self._refusal = {**self.picks, key: value}, "", ""
        self._ask()

    def _unfold(self, what: str) -> None:
        self._open, self.typed, self._refusal = what, "", ""
        self._changed()

    def back(self) -> None:
        self._unfold("")

    def type_in(self, text: str) -> None:
        """With dice of one digit, each digit is a face."""
        if self.prompt.dice and len(self.typed) < 400:
            self.typed += text
            if text != " " and all(0 < die.sides < 10 for die in self.prompt.dice):
                self.typed += " "
            self._refusal = ""
            self._changed()

    def _tap_face(self, face: int) -> None:
        self.typed += f" {face} "
        if len(self.typed.split()) >= len(self.prompt.dice):
            self.send()
        else:
            self._changed()

    def send(self, button: int = 0) -> None:
        request, picks = self._request(button), self.picks
        # Beforehand, as the new view arrives while the request is still being sent.
        self.picks, self.typed, self._open, self._refusal = {}, "", "", ""
        if refusal := self._send(request):
            self.picks, self._refusal = picks, refusal
            self._ask()

    def rows(self) -> list[list[Key]]:
        if not self.who or self.view.showing.locked:
            return []
        if self._open == DICE and self.prompt.dice:
            return self._faces()
        if field := next((field for field in self.prompt.fields if field.key and field.key == self._open), None):
            return [[Key(field.label), *self._chips(field, MOST_CHOICES)], [Key("Back", "plain", self.back)]]
        cards = [
            Key(
                card.prompt,
                "chosen card" if card.id == self.card else "card",
                partial(self._go, card.who, self.page, card.id),
                f"card {place}",
            )
            for place, card in enumerate(self.view.cards[:MOST_CARDS])
        ]
        pages = [
            Key(page.label, "chosen" if page.value == self.page else "plain", partial(self._go, self.who, page.value))
            for page in self.view.pages
        ]
        who = Key(f"{self.view.name_of(self.who)} ›", "plain", self.next_character, "who")
        return [cards, [who, *pages] if self.card is None else [], *self._fields(), self._buttons()]

    def _chips(self, field: Field, most: int) -> list[Key]:
        return [
            Key(
                one.label,
                "chosen" if one.value == field.value else "plain",
                partial(self._pick, field.key, one.value),
                f"{field.key}={one.value}",
            )
            for one in field.choices[:most]
        ]

    def _fields(self) -> list[list[Key]]:
        rows: list[list[Key]] = [[]]
        for field in self.prompt.fields:
            pick = partial(self._pick, field.key)
            if field.kind == "break":
                rows.append([])
            elif field.kind == "toggle":
                on = field.value == "yes"
                rows[-1].append(
                    Key(
                        f"{'☑' if on else '☐'} {field.label}",
                        "chosen" if on else "plain",
                        partial(pick, "no" if on else "yes"),
                        field.key,
                    )
                )
            elif field.kind == "number":
                less, more = (
                    Key(sign, "plain", partial(pick, str(int(field.value) + step)), field.key + sign)
                    for sign, step in (("−", -1), ("+", 1))
                )
                rows[-1] += [Key(f"{field.label} {field.value}"), less, more]
            elif field.kind == "chips" and len(field.choices) <= MOST_CHIPS:
                rows[-1] += [Key(field.label), *self._chips(field, MOST_CHIPS)]
            elif len(field.choices) > 1 or field.key == "foe":
                chosen = next(choice.label for choice in field.choices if choice.value == field.value)
                rows[-1].append(
                    Key(
                        f"{field.label}: {chosen} ›".removeprefix(": "),
                        "plain",
                        partial(self._unfold, field.key),
                        field.key,
                    )
                )
        return rows

    def _buttons(self) -> list[Key]:
        prompt, typed = self.prompt, " ".join(self.typed.split())
        card = self._chosen_card()
        choosing = bool(card and card.options)
        keys = [
            Key(text, "plain" if place or choosing else "primary", partial(self.send, place), f"button {place}")
            for place, text in enumerate(prompt.buttons)
        ]
        if typed and keys:
            keys[:1] = [Key(f"Enter {typed}", "primary", self.send, "button 0"), Key("Clear", "plain", self.back)]
        elif prompt.dice:
            keys.insert(1, Key("My own dice", "plain", partial(self._unfold, DICE)))
        if self.card is not None:
            keys.append(Key("Later", "plain", partial(self._go, self.who, self.page)))
        refusal = self._refusal or prompt.refusal
        return [*keys, Key(refusal, "refusal") if refusal else Key(prompt.stakes)]

    def _faces(self) -> list[list[Key]]:
        dice, given = self.prompt.dice, self.typed.split()
        sides = dice[min(len(given), len(dice) - 1)].sides
        back = [Key("Back", "plain", self.back)]
        if sides > MOST_FACES:
            digits = [Key(str(digit), "plain", partial(self.type_in, str(digit))) for digit in range(10)]
            more = [Key("Next die", "plain", partial(self.type_in, " "))] if len(dice) > 1 else []
            return [
                digits,
                [Key(f"Enter {' '.join(given)}", "primary", self.send if given else self.back), *more, *back],
            ]
        which = f"Die {len(given) + 1} of {len(dice)}. " if len(dice) > 1 else ""
        faces = [Key(f"  {face}  ", "plain", partial(self._tap_face, face)) for face in faces_of(sides)]
        entered = [Key(f"Enter {' '.join(given)}", "primary", self.send)] if given else []
        return [[Key(f"{which}Tap the face that you rolled.")], faces, [*entered, *back]]
