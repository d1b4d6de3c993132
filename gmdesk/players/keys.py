"""The seat's screen as rows of keys."""

from functools import partial

from gmdesk.players.board import Key, Look
from gmdesk.players.controls import Controls, Opened
from rules.core.form import Field
from rules.dice.faces import faces_of
from rules.views.player_pages import DONE
from rules.views.seat.presses import Later, Open, OpenCard, Pick
from rules.views.seat.screen import Button
from rules.words import dotted, shortened

MOST_CARDS, MOST_CHIPS, MOST_CHOICES, MOST_FACES = 8, 7, 60, 20
MOST_ACTIVE, PAGES_IN_VIEW = 2, 5
FIGURE_SPACE = "\u2007"
"""As wide as a digit, so that the keys for faces line up."""
LONG_HINT = 30
"""A hint of this length is a description, such as an ability's, and is shown for the choice that is picked."""
Rows = list[list[Key]]


def rows(controls: Controls, sheet_pages: int) -> Rows:
    screen = controls.screen
    if not controls.actor:
        return []
    back = Key("Back", "plain", controls.back)
    if controls.opened is Opened.SHEET:
        turn = [Key("Next page", "plain", controls.turn_sheet)] if sheet_pages > 1 else []
        return [[Key("Back", "primary", controls.back), *turn, _who(controls)]]
    if controls.opened is Opened.PAGES:
        return [_pages(controls), [back]]
    if controls.opened is Opened.DICE and controls.rolling is not None:
        return _faces(controls, controls.rolling)
    if field := next((field for field in screen.fields if field.key == controls.opened), None):
        return [[Key(field.label), *_chips(controls, field)], [back]]
    if screen.question:
        standing = (one for one in controls.view.combatants if one.id in screen.actors and not one.out)
        defenders = [Key(one.name, "plain", partial(controls.tap, one.id)) for one in standing]
        return [_cards(controls), [Key(screen.question)], defenders]
    if screen.card:
        return [_cards(controls), *_fields(controls), *_buttons(controls)]
    return [_cards(controls), *_heading(controls), *_fields(controls), *_buttons(controls)]


def _chosen(is_chosen: bool) -> Look:
    return "chosen" if is_chosen else "plain"


def _who(controls: Controls) -> Key:
    return Key(f"{controls.view.name_of(controls.screen.actor)} ›", "plain", controls.next_actor, "who")


def _cards(controls: Controls) -> list[Key]:
    return [
        Key(
            card.prompt,
            "chosen card" if card == controls.screen.card else "card",
            partial(controls.press, OpenCard(card.id)),
            f"card {place}",
            brief=shortened(controls.view.name_of(card.who) or "", 16),
        )
        for place, card in enumerate(controls.screen.cards[:MOST_CARDS])
    ]


def _pages(controls: Controls) -> list[Key]:
    screen = controls.screen
    return [
        Key(page.label, _chosen(page.value == screen.page), partial(controls.press, Open(page.value)))
        for page in screen.pages
    ]


def _shortcuts(controls: Controls) -> list[Key]:
    shortcuts = controls.screen.shortcuts
    return [Key(one.label, "chosen", partial(controls.press, Open(one.page, one.picks))) for one in shortcuts]


def _heading(controls: Controls) -> Rows:
    """In a fight the turn suggests the page, and otherwise the commonest are in view. The rest wait behind one key."""
    keys, screen = [_who(controls)], controls.screen
    in_view = [] if controls.view.fighting else _pages(controls)[:PAGES_IN_VIEW]
    label = next((page.label for page in screen.pages[len(in_view) :] if page.value == screen.page), "")
    more = [Key(label, "title"), Key("Something else…", "plain", partial(controls.open, Opened.PAGES))]
    if not in_view:
        keys += more
    if controls.actor and controls.actor.side == "pc":
        keys.append(Key("My sheet", "plain", partial(controls.open, Opened.SHEET)))
    return [keys + _shortcuts(controls), in_view + more if in_view else []]


def _chips(controls: Controls, field: Field) -> list[Key]:
    return [
        Key(
            one.label,
            _chosen(one.value == field.value),
            partial(controls.press, Pick(field.key, one.value)),
            f"{field.key}={one.value}",
        )
        for one in field.choices[:MOST_CHOICES]
    ]


def _fields(controls: Controls) -> Rows:
    made: Rows = [[]]
    descriptions = []
    for field in controls.screen.fields:
        if field.kind == "break":
            made.append([])
        elif not field.rare or controls.shows_rare:
            made[-1] += _field(controls, field)
            hints = (one.hint for one in field.choices if one.value == field.value)
            descriptions += [[Key(hint)] for hint in hints if len(hint) >= LONG_HINT]
    made = [keys for keys in made if keys] or [[]]
    if any(field.rare and _field(controls, field) for field in controls.screen.fields):
        made[-1].append(Key("Less" if controls.shows_rare else "More…", "plain", controls.toggle_rare, "more"))
    return made + descriptions


def _field(controls: Controls, field: Field) -> list[Key]:
    def picking(text: str, look: Look, value: object, name: str) -> Key:
        return Key(text, look, partial(controls.press, Pick(field.key, str(value))), name)

    if field.kind == "remark":
        return [Key(field.value)]
    if field.kind == "toggle":
        on = field.value == "yes"
        return [picking(f"{'☑' if on else '☐'} {field.label}", _chosen(on), "no" if on else "yes", field.key)]
    if field.kind == "number":
        # Without a keyboard, a sum of money would take a tap for each coin.
        steps = (-10, -1, 1, 10) if field.high - field.low > 30 else (-1, 1)
        values = {step: min(max(int(field.value) + step, field.low), field.high) for step in steps}
        signs = {-10: "−10", -1: "−", 1: "+", 10: "+10"}
        keys = [picking(signs[step], "plain", value, field.key + signs[step]) for step, value in values.items()]
        return [Key(f"{field.label} {field.value}"), *keys]
    if field.kind == "chips" and len(field.choices) <= MOST_CHIPS:
        return [Key(field.label), *_chips(controls, field)]
    if len(field.choices) == 1 and field.rare:
        return []
    chosen = next((choice.label for choice in field.choices if choice.value == field.value), "Choose again")
    text = f"{field.label}: {chosen} ›" if field.label else f"{chosen} ›"
    return [Key(text, "plain", partial(controls.open, field.key), field.key)]


def _button(controls: Controls, place: int, button: Button, text: str, is_main: bool) -> Key:
    ends_the_turn = button.request is not None and button.request.page == DONE.id
    look: Look = "primary" if is_main else "plain"
    is_off = button.off or controls.seat.held_for > 0
    return Key(text, look, partial(controls.push, place), f"button {place}", True, ends_the_turn, is_off)


def _buttons(controls: Controls) -> Rows:
    screen, typed = controls.screen, " ".join(controls.typed.split())
    keys = []
    for place, button in enumerate(screen.buttons):
        if typed and place == controls.rolling:
            keys.append(_button(controls, place, button, f"{button.label} with {typed}", True))
            keys.append(Key("Clear", "plain", controls.back))
            if not controls.dice_refused:
                continue
        elif typed and button.dice:
            keys.append(_button(controls, place, button, f"{button.label} with {typed}", False))
            continue
        else:
            keys.append(_button(controls, place, button, button.label, button.look == "primary" and not typed))
        if button.dice:
            text = "My own dice" if button.completes else "With my own die"
            keys.append(Key(text, "plain", partial(controls.open, Opened.DICE, place), f"dice {place}"))
    if screen.card:
        keys.append(Key("Later", "plain", partial(controls.press, Later())))
    said = [Key(screen.refusal, "refusal")] if screen.refusal else [Key(screen.note or screen.advice, "advice")]
    active = [[Key(shortened(dotted(one.name, one.figure, one.text), 160))] for one in screen.active[:MOST_ACTIVE]]
    return [*active, [*said, Key(screen.stakes)], keys]


def _faces(controls: Controls, place: int) -> Rows:
    button, given = controls.screen.buttons[place], controls.typed.split()
    dice = button.dice
    sides = dice[min(len(given), len(dice) - 1)].sides
    entered = [_button(controls, place, button, f"{button.label} with {' '.join(given)}", True)] if given else []
    last_row = [Key("Back", "plain", controls.back), *entered]
    if sides > MOST_FACES:
        digits = [Key(str(digit), "plain", partial(controls.type_in, str(digit))) for digit in range(10)]
        more = [Key("Next die", "plain", partial(controls.type_in, " "))] if len(dice) > 1 else []
        return [[*digits, *more], last_row]
    which = f" Die {len(given) + 1} of {len(dice)}." if len(dice) > 1 and len(given) < len(dice) else ""
    faces = [
        Key(str(face).center(4, FIGURE_SPACE), "plain", partial(controls.tap_face, face)) for face in faces_of(sides)
    ]
    return [[Key(f"{button.label}: tap the face that you rolled.{which}")], faces, last_row]
