"""How a seat's state moves on: by its player's presses, and by what happens at the table (T29)."""

from msgspec import Struct
from msgspec.structs import replace

from rules.views import seat as timing
from rules.views.player_pages import DONE
from rules.views.players import Request, View
from rules.views.seat.screen import Ask, Button, Screen, draw
from rules.views.seat.state import Done, Picked, SeatState, Subject

CHANGED = "The table changed as you pressed, so nothing was done. Have another look."
ATTACK = "attack"


class Pick(Struct, frozen=True, tag="pick"):
    key: str
    value: str


class Open(Struct, frozen=True, tag="open"):
    page: str
    picks: dict[str, str] = {}


class OpenCard(Struct, frozen=True, tag="card"):
    card: int


class Later(Struct, frozen=True, tag="later"):
    """Put the open card aside."""


class Tap(Struct, frozen=True, tag="tap"):
    """On someone's name or token. A foe is aimed at, and one for whom the seat may act becomes the actor."""

    who: int


class Push(Struct, frozen=True, tag="push"):
    """On one of the screen's buttons."""

    place: int
    terms: str
    faces: str = ""


Choosing = Pick | Open | OpenCard | Later | Tap
Press = Choosing | Push


def follow(view: View, seat: SeatState, ask: Ask, now: float) -> tuple[SeatState, Screen]:
    """After a change at the table. If the buttons mean something else for it, they are held."""
    seat = _without_what_is_over(view, seat)
    screen = draw(view, seat, ask)
    if screen.meaning == seat.meaning:
        return seat, screen
    if seat.meaning:
        seat = replace(_held(seat, now), refusal="")
    if seat.asking is not None:
        return settle(view, replace(seat, asking=None), ask)
    return replace(seat, meaning=screen.meaning), replace(screen, holds=seat.holds, refusal=seat.refusal)


def settle(view: View, seat: SeatState, ask: Ask) -> tuple[SeatState, Screen]:
    """After the player's own press, which changes nothing behind their back."""
    seat = _without_what_is_over(view, seat)
    screen = draw(view, seat, ask)
    return replace(seat, meaning=screen.meaning), screen


def _held(seat: SeatState, now: float) -> SeatState:
    return replace(seat, holds=seat.holds + 1, held_until=now + timing.HOLD_SECONDS)


def _without_what_is_over(view: View, seat: SeatState) -> SeatState:
    if view.showing.blank:
        return seat
    seat, turn = _after_an_undo(view, seat), (view.round, view.turn)
    is_called = any(card not in seat.cards and seat.owner in (None, card.who) for card in view.cards)
    stays = seat.actor in seat.pages and not is_called
    return replace(
        seat,
        actor=None if (turn != seat.turn or is_called) and not stays else seat.actor,
        last_actor=seat.last_actor if turn == seat.turn else None,
        put_aside=tuple(card for card in seat.put_aside if card in view.cards),
        picks={subject: picks for subject, picks in seat.picks.items() if _is_open(view, seat, subject)},
        turn=turn,
        cards=view.cards,
    )


def _after_an_undo(view: View, seat: SeatState) -> SeatState:
    done = seat.done
    if not view.undone:
        return replace(seat, undone="")
    if not (done and (actor := view.find(done.subject.who)) and actor.side == "pc" and actor.news == done.news):
        return seat
    seat = _with_picks(replace(seat, done=None, undone=done.label), done.subject, done.picks)
    is_another_page = done.subject.page not in ("", view.page)
    return replace(seat, pages={actor.id: done.subject.page, **seat.pages}) if is_another_page else seat


def _is_open(view: View, seat: SeatState, subject: Subject) -> bool:
    """Picks for an attack that was never made do not wait for the next fight."""
    if subject.card:
        return subject.card in view.cards
    actor = view.find(subject.who)
    if actor is None:
        return False
    is_offered = any(page.value == subject.page for page in actor.pages)
    return is_offered or view.fighting or seat.pages.get(actor.id) == subject.page


def choose(view: View, seat: SeatState, screen: Screen, press: Choosing) -> SeatState:
    """What the screen does not offer is ignored, as the screen may have changed under the finger."""
    seat = replace(seat, asking=None, refusal="")
    match press:
        case Pick() if any(field.key == press.key for field in screen.fields):
            is_someone = any(field.key == press.key and field.names_someone for field in screen.fields)
            picked = _someone(view, press.value) if is_someone else Picked(press.value)
            return _with_picks(seat, screen.subject, {press.key: picked})
        case Open() if any(page.value == press.page for page in screen.pages):
            picks = {key: Picked(value) for key, value in press.picks.items()}
            return _with_picks(_opened(seat, screen, press.page), Subject(screen.actor, press.page), picks)
        case OpenCard():
            card = next((card for card in screen.cards if card.id == press.card), None)
            return replace(seat, card=card, actor=card.who) if card else seat
        case Later() if screen.card:
            return replace(seat, card=None, put_aside=(*seat.put_aside, screen.card))
        case Tap() if press.who in screen.actors:
            return replace(seat, actor=press.who, card=None)
        case Tap():
            return _aimed(view, seat, screen, press.who)
    return seat


def _someone(view: View, value: str) -> Picked:
    name = next((one.name for one in view.combatants if str(one.id) == value), "")
    return Picked(value, name)


def _with_picks(seat: SeatState, subject: Subject, picks: dict[str, Picked]) -> SeatState:
    if not picks:
        return seat
    return replace(seat, picks={**seat.picks, subject: seat.picks.get(subject, {}) | picks})


def _opened(seat: SeatState, screen: Screen, page: str) -> SeatState:
    waiting = (card for card in screen.cards if card.who == screen.actor and card not in seat.put_aside)
    pages = {**seat.pages, screen.actor: page}
    return replace(seat, actor=screen.actor, pages=pages, card=None, put_aside=(*seat.put_aside, *waiting))


def _aimed(view: View, seat: SeatState, screen: Screen, who: int) -> SeatState:
    foe, subject = view.find(who), screen.subject
    if not foe or foe.side != "foe" or foe.out:
        return seat
    if not (screen.question or any(field.key == "foe" for field in screen.fields)):
        if all(page.value != ATTACK for page in screen.pages):
            return seat
        seat, subject = _opened(seat, screen, ATTACK), Subject(screen.actor, ATTACK)
    return _with_picks(seat, subject, {"foe": _someone(view, str(who))})


def push(seat: SeatState, screen: Screen, press: Push, now: float) -> tuple[SeatState, Request | None]:
    """The request to send, if there is one. `answered` comes next then."""
    if press.terms == seat.pressed:
        return seat, None
    if press.terms != screen.terms or not 0 <= press.place < len(screen.buttons):
        return replace(seat, refusal=CHANGED), None
    button = screen.buttons[press.place]
    if button.off or now < seat.held_until:
        return seat, None
    seat = replace(_held(seat, now), pressed=press.terms, asking=None, refusal="")
    if button.anyway:
        return replace(seat, asking=press.place, faces=press.faces), None
    if button.request and button.dice:
        return seat, replace(button.request, faces=press.faces)
    return seat, button.request


def answered(view: View, seat: SeatState, screen: Screen, button: Button, refusal: str) -> SeatState:
    """`view` and `screen` are those on which the button was pressed."""
    if refusal:
        return replace(seat, refusal=refusal)
    seat = replace(seat, last_actor=screen.actor)
    unopened = {who: page for who, page in seat.pages.items() if who != screen.actor}
    if button.request and button.request.page == DONE.id:
        return replace(seat, actor=None, pages=unopened)
    if button.completes:
        actor = view.find(screen.actor)
        done = Done(button.label, screen.subject, seat.picks.get(screen.subject, {}), actor.news if actor else ())
        seat = replace(seat, done=done)
        picks = {subject: picks for subject, picks in seat.picks.items() if subject != screen.subject}
        return replace(seat, actor=None, card=None, picks=picks, pages=seat.pages if screen.card else unopened)
    if screen.target and not button.dice:
        # Whoever has moved closer to a foe means that foe, though they never picked it.
        return _with_picks(seat, screen.subject, {"foe": _someone(view, str(screen.target))})
    return seat
