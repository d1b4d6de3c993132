"""What a seat draws."""

import hashlib
from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.form import Choice, Field
from rules.core.summary import SheetEntry, Shortcut
from rules.dice.faces import Die
from rules.views.player_pages import DONE
from rules.views.players import Prompt, Request, Seen, SeenCard, View
from rules.views.seat.state import SeatState, Subject
from rules.words import dotted

Ask = Callable[[Request], Prompt]
GONE = "gone"
"""Stands for someone who was picked, and whose id is another's now."""


class Button(Struct, frozen=True, kw_only=True):
    label: str
    look: Literal["primary", "option", "plain", "reroll", "end"] = "plain"
    """An option is one of a card's equal answers. 'end' ends the turn, while that is not the main thing to do."""
    dice: tuple[Die, ...] = ()
    """Those that it rolls, for which real dice may be given."""
    off: bool = False
    request: Request | None = None
    completes: bool = False
    """Whether it does what the picks are for, rather than something beside it."""
    anyway: str = ""
    """If it is asked about first, the label of the button that goes ahead."""


class Screen(Struct, frozen=True, kw_only=True):
    status: str = ""
    """Whose turn it is."""
    calling: bool = False
    """The table is waiting for the seat's owner."""
    actor: int = 0
    actors: tuple[int, ...] = ()
    """All for whom this seat may act."""
    question: str = ""
    """Who is to act must be picked first."""
    cards: tuple[SeenCard, ...] = ()
    card: SeenCard | None = None
    pages: tuple[Choice, ...] = ()
    page: str = ""
    shortcuts: tuple[Shortcut, ...] = ()
    fields: tuple[Field, ...] = ()
    target: int = 0
    """The foe that is aimed at."""
    active: tuple[SheetEntry, ...] = ()
    """The actor's active abilities, as a reminder before a roll or an answer."""
    stakes: str = ""
    advice: str = ""
    note: str = ""
    """Why there is nothing to press, or why the main button is off."""
    refusal: str = ""
    """Why the last press did nothing."""
    undone: str = ""
    """That the GM has undone something."""
    buttons: tuple[Button, ...] = ()
    meaning: str = ""
    """A digest of all that a press would agree to."""
    holds: int = 0

    @property
    def subject(self) -> Subject:
        return Subject(self.actor, self.page, self.card)

    @property
    def terms(self) -> str:
        """A press names these, so that it counts only for the buttons which its player saw, and only once."""
        return f"{self.holds} {self.meaning}"


def actors(view: View, seat: SeatState) -> list[Seen]:
    return [*(one for one in view.party if seat.owner in (None, one.id)), *view.allies]


def draw(view: View, seat: SeatState, ask: Ask) -> Screen:
    among = actors(view, seat)
    cards = tuple(card for card in view.cards if any(one.id == card.who for one in among))
    has_card = any(card.who == seat.owner for card in cards)
    is_up = seat.owner is not None and view.turn == seat.owner and view.turn_state != "ended"
    screen = Screen(
        status=_whose_turn(view, seat.owner, has_card),
        calling=is_up or has_card,
        actors=tuple(one.id for one in among),
        cards=cards,
        refusal=seat.refusal,
        undone=f"The GM undid “{seat.undone}”." if view.undone and seat.undone else view.undone,
        holds=seat.holds,
    )
    if not among or view.showing.locked:
        return screen
    actor = _actor(view, seat, among, cards)
    card = _card(seat, actor, cards)
    screen = replace(
        screen,
        actor=actor.id,
        card=card,
        pages=tuple(page for page in actor.pages if page.value != DONE.id),
        page="" if card else _page(view, seat, actor),
    )
    screen = _filled_in(view, seat, screen, actor, ask)
    if _defender_is_unknown(view, seat, screen):
        question = f"Who defends against {view.name_of(screen.target)}?"
        screen = replace(screen, question=question, fields=(), buttons=(), shortcuts=())
    screen = replace(screen, meaning=_meaning(view, screen))
    return screen if seat.asking is None else _asking(screen, seat.asking, seat.faces)


def _whose_turn(view: View, owner: int | None, has_card: bool) -> str:
    card = "A card waits for you" if has_card else ""
    if view.fighting and not view.round:
        return dotted("Initiative", card) if card else "Rolling for initiative"
    if view.turn is None:
        return card or (f"Round {view.round}" if view.round else view.time)
    whose = "Your turn" if view.turn == owner else f"{view.name_of(view.turn)}’s turn"
    if view.turn_state == "ended":
        return dotted(f"{whose} is ended", card) if card else f"{whose} is ended. The table waits for the GM."
    if card or view.turn == owner:
        return dotted(whose, card)
    return dotted(whose, "You are next" if owner and view.next == owner else f"Round {view.round}")


def _actor(view: View, seat: SeatState, among: list[Seen], cards: tuple[SeenCard, ...]) -> Seen:
    """The one who was picked, or else whoever the table is waiting for."""
    waiting = sorted((card for card in cards if card not in seat.put_aside), key=lambda card: card.who != view.turn)
    standing = [one.id for one in among if not one.out]
    wanted = (seat.actor, seat.owner, *(card.who for card in waiting), view.turn, seat.last_actor, *standing)
    known = {one.id: one for one in among}
    return next((known[who] for who in wanted if who in known), among[0])


def _card(seat: SeatState, actor: Seen, cards: tuple[SeenCard, ...]) -> SeenCard | None:
    own = [card for card in cards if card.who == actor.id]
    if seat.card in own:
        return seat.card
    return next((card for card in own if card not in seat.put_aside), None)


def _page(view: View, seat: SeatState, actor: Seen) -> str:
    """The one that was opened, or else the one that suits the turn, if any does."""
    if actor.id in seat.pages:
        return seat.pages[actor.id]
    if _why_no_page(view, actor):
        return ""
    offered = [page.value for page in actor.pages]
    return view.page if view.page in offered else next(iter(offered), "")


def _why_no_page(view: View, actor: Seen) -> str:
    if actor.id == view.turn and view.turn_state == "ended":
        return "The turn is ended. The table waits for the GM."
    if actor.id == view.turn and view.turn_state == "acted":
        return f"{actor.name} has acted." if actor.side == "pc" else f"{actor.name} has acted. The GM ends its turn."
    if view.fighting and not view.round:
        return "Round 1 begins when everyone has rolled."
    if view.fighting and all(one.out for one in view.combatants if one.side == "foe"):
        return "There is no foe in sight."
    return ""


def _filled_in(view: View, seat: SeatState, screen: Screen, actor: Seen, ask: Ask) -> Screen:
    picks = {
        key: GONE if picked.name and view.name_of(int(picked.value)) != picked.name else picked.value
        for key, picked in seat.picks.get(screen.subject, {}).items()
    }
    request = Request(who=actor.id, page=screen.page, card=screen.card.id if screen.card else None, picks=picks)
    prompt = ask(request)
    # The shared screen has no keyboard. A rare field that has been picked bears on the roll, so it stays in view.
    fields = tuple(
        replace(field, rare=False) if field.key in picks else field
        for field in prompt.fields
        if seat.owner or field.kind not in ("text", "prose")
    )
    aimed = next((field.value for field in fields if field.key == "foe"), "")
    # Whom a foe attacks is known only where the defender was picked, or could be nobody else.
    is_attacked = aimed == str(view.turn) and not seat.owner and (seat.actor == actor.id or len(screen.actors) == 1)
    is_due = not view.round or view.turn == actor.id or is_attacked
    return replace(
        screen,
        shortcuts=() if screen.card or actor.id in seat.pages or aimed == str(view.turn) else actor.shortcuts,
        fields=fields,
        target=int(aimed) if aimed.isdecimal() else 0,
        active=actor.active if screen.card or any(button.dice for button in prompt.buttons) else (),
        stakes=dotted(prompt.stakes, prompt.conditions),
        advice=" ".join(filter(None, (prompt.warning, prompt.advice))),
        note=prompt.refusal or ("" if screen.page or screen.card else _why_no_page(view, actor)),
        buttons=_buttons(seat, screen, actor, prompt, request, is_due),
    )


def _buttons(
    seat: SeatState, screen: Screen, actor: Seen, prompt: Prompt, request: Request, is_due: bool
) -> tuple[Button, ...]:
    """`is_due` is whether the turn calls for something from the actor."""
    is_meant = bool(screen.card) or actor.id in seat.pages or screen.subject in seat.picks
    is_a_choice = bool(screen.card) and sum(offered.completes for offered in prompt.buttons) > 1
    buttons = []
    for place, offered in enumerate(prompt.buttons):
        button = Button(
            label=offered.label if seat.owner in (None, actor.id) else f"{actor.name}: {offered.label}",
            dice=offered.dice,
            off=offered.off,
            request=replace(request, button=place),
            completes=offered.completes,
        )
        if offered.for_good:
            button = replace(button, anyway=f"{button.label}, for good")
        elif prompt.confirm and place == 0:
            button = replace(button, anyway=f"{button.label} anyway")
        if offered.dice and not offered.completes:
            button = replace(button, look="reroll")
        elif offered.completes and is_a_choice:
            button = replace(button, look="option")
        elif offered.completes and place == 0 and (is_meant or (is_due and not (offered.off or prompt.warning))):
            button = replace(button, look="primary")
        buttons.append(button)
    if not screen.card and any(page.value == DONE.id for page in actor.pages):
        done = Button(label=DONE.button, look="end", request=Request(who=actor.id, page=DONE.id))
        buttons.append(done if any(one.look == "primary" for one in buttons) else replace(done, look="primary"))
    return tuple(buttons)


def _defender_is_unknown(view: View, seat: SeatState, screen: Screen) -> bool:
    """On a foe's turn the shared screen cannot know whom it attacks, and must not guess."""
    is_foes_turn = view.turn is not None and view.turn not in screen.actors
    is_a_guess = not (seat.owner or seat.actor or seat.last_actor or screen.card)
    return is_foes_turn and is_a_guess and bool(screen.target) and len(screen.actors) > 1


def _meaning(view: View, screen: Screen) -> str:
    ends_a_turn = any(button.request and button.request.page == DONE.id for button in screen.buttons)
    agreed = (
        screen.subject,
        [(field.key, field.value) for field in screen.fields],
        [(button.label, button.dice, button.off) for button in screen.buttons],
        (screen.stakes, screen.advice, view.round if ends_a_turn else 0),
    )
    return hashlib.sha256(repr(agreed).encode()).hexdigest()[:16]


def _asking(screen: Screen, place: int, faces: str) -> Screen:
    pressed = dict(enumerate(screen.buttons)).get(place)
    if not (pressed and pressed.request and pressed.anyway):
        return screen
    anyway = Button(label=pressed.anyway, request=replace(pressed.request, faces=faces), completes=True)
    return replace(screen, buttons=(Button(label="No, leave it", look="primary"), anyway))
