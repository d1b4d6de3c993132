"""The rows of keys that follow from what has been picked."""

from functools import partial

from gmdesk.players.board import Key, Look
from gmdesk.players.picks import Opened, Picks
from rules.core.form import Choice, Field
from rules.dice.faces import faces_of
from rules.views.player_pages import DONE
from rules.words import dotted

MOST_CARDS, MOST_CHIPS, MOST_CHOICES, MOST_FACES = 8, 7, 60, 20
FIGURE_SPACE = "\u2007"
"""As wide as a digit, so that the keys for faces line up."""
LONG_HINT = 30
"""A hint of this length is a description, such as an ability's, and is shown for the choice that is picked."""
Rows = list[list[Key]]


def rows(picks: Picks, sheet_pages: int) -> Rows:
    if not picks.actor or picks.view.showing.locked:
        return []
    back = Key("Back", "plain", picks.back)
    if picks.opened is Opened.SHEET:
        turn = [Key("Next page", "plain", picks.turn_sheet)] if sheet_pages > 1 else []
        return [[Key("Back", "primary", picks.back), *turn, _who(picks)]]
    if picks.opened is Opened.QUESTION:
        answers = [Key("No, keep it", "primary", picks.back), Key("Yes, do it anyway", "plain", picks.send, once=True)]
        return [[Key(picks.prompt.advice, "advice")], answers]
    if picks.opened is Opened.PAGES:
        return [_pages(picks), [back]]
    if picks.opened is Opened.DICE and picks.prompt.dice:
        return _faces(picks)
    if field := next((field for field in picks.prompt.fields if field.key == picks.opened), None):
        return [[Key(field.label), *_chips(picks, field)], [back]]
    if picks.needs_defender:
        defenders = [Key(one.name, "plain", partial(picks.tap, one.id)) for one in picks.actors if not one.out]
        return [_cards(picks), [Key(f"Who defends against {picks.view.name_of(picks.target)}?")], defenders]
    if picks.card is not None:
        return [_cards(picks), *_fields(picks), *_buttons(picks)]
    return [_cards(picks), *_heading(picks), *_fields(picks), *_buttons(picks)]


def _chosen(is_chosen: bool) -> Look:
    return "chosen" if is_chosen else "plain"


def _who(picks: Picks) -> Key:
    return Key(f"{picks.view.name_of(picks.who)} ›", "plain", picks.next_actor, "who")


def _cards(picks: Picks) -> list[Key]:
    return [
        Key(
            card.prompt,
            "chosen card" if card.id == picks.card else "card",
            partial(picks.go, card.who, picks.page, card.id),
            f"card {place}",
        )
        for place, card in enumerate(picks.view.cards[:MOST_CARDS])
    ]


def _open_pages(picks: Picks) -> tuple[Choice, ...]:
    return picks.actor.pages if picks.actor else ()


def _pages(picks: Picks) -> list[Key]:
    return [
        Key(page.label, _chosen(page.value == picks.page), partial(picks.go, picks.who, page.value))
        for page in _open_pages(picks)
        if page.value != DONE.id
    ]


def _heading(picks: Picks) -> Rows:
    """In a fight the turn suggests the page, so the others wait behind one key."""
    keys = [_who(picks)]
    if picks.view.fighting:
        label = next((page.label for page in _open_pages(picks) if page.value == picks.page), "")
        keys += [Key(label, "title"), Key("Something else…", "plain", partial(picks.open, Opened.PAGES))]
    if picks.actor and picks.actor.side == "pc":
        keys.append(Key("My sheet", "plain", partial(picks.open, Opened.SHEET)))
    return [keys] if picks.view.fighting else [keys, _pages(picks)]


def _chips(picks: Picks, field: Field) -> list[Key]:
    return [
        Key(
            one.label,
            _chosen(one.value == field.value),
            partial(picks.pick, field.key, one.value),
            f"{field.key}={one.value}",
        )
        for one in field.choices[:MOST_CHOICES]
    ]


def _fields(picks: Picks) -> Rows:
    """A rare field stays in view once it has been picked, as it then bears on the roll."""
    made: Rows = [[]]
    descriptions = []
    for field in picks.prompt.fields:
        if field.kind == "break":
            made.append([])
        elif not field.rare or picks.shows_rare or field.key in picks.picks:
            made[-1] += _field(picks, field)
            hints = (one.hint for one in field.choices if one.value == field.value)
            descriptions += [[Key(hint)] for hint in hints if len(hint) >= LONG_HINT]
    made = [keys for keys in made if keys] or [[]]
    if any(field.rare and _field(picks, field) for field in picks.prompt.fields):
        made[-1].append(Key("Less" if picks.shows_rare else "More…", "plain", picks.toggle_rare, "more"))
    return made + descriptions


def _field(picks: Picks, field: Field) -> list[Key]:
    pick = partial(picks.pick, field.key)
    if field.kind == "remark":
        return [Key(field.value)]
    if field.kind == "toggle":
        on = field.value == "yes"
        return [
            Key(f"{'☑' if on else '☐'} {field.label}", _chosen(on), partial(pick, "no" if on else "yes"), field.key)
        ]
    if field.kind == "number":
        less, more = (
            Key(sign, "plain", partial(pick, str(int(field.value) + step)), field.key + sign)
            for sign, step in (("−", -1), ("+", 1))
        )
        return [Key(f"{field.label} {field.value}"), less, more]
    if field.kind == "chips" and len(field.choices) <= MOST_CHIPS:
        return [Key(field.label), *_chips(picks, field)]
    if len(field.choices) == 1 and field.rare:
        return []
    chosen = next(choice.label for choice in field.choices if choice.value == field.value)
    text = f"{field.label}: {chosen} ›" if field.label else f"{chosen} ›"
    return [Key(text, "plain", partial(picks.open, field.key), field.key)]


def _buttons(picks: Picks) -> Rows:
    prompt, typed, card = picks.prompt, " ".join(picks.typed.split()), picks.chosen_card
    is_up = card is None and any(page.value == DONE.id for page in _open_pages(picks))
    done_leads = is_up and picks.has_acted and not typed and picks.page == picks.view.page and not picks.picks
    first_leads = not (done_leads or (card and card.options))
    keys = [
        Key(text, "primary" if first_leads and not at else "plain", partial(picks.send, at), f"button {at}", once=True)
        for at, text in enumerate(prompt.buttons)
    ]
    if typed and keys:
        keys[:1] = [
            Key(f"Enter {typed}", "primary", picks.send, "button 0", once=True),
            Key("Clear", "plain", picks.back),
        ]
    elif prompt.dice:
        keys.insert(1, Key("My own dice", "plain", partial(picks.open, Opened.DICE)))
    if card:
        keys.append(Key("Later", "plain", partial(picks.go, picks.who, picks.page)))
    keys.append(Key(dotted(prompt.stakes, prompt.conditions)))
    if is_up:
        keys.append(Key("Done", "primary" if done_leads else "plain", picks.end_turn, once=True, at_the_end=True))
    refusal = picks.refusal or prompt.refusal
    # Once the turn's action is spent, warnings about repeating it would only distract.
    warning = Key(refusal, "refusal") if refusal else Key(prompt.advice, "advice")
    return [keys] if done_leads and not picks.refusal else [[warning], keys]


def _faces(picks: Picks) -> Rows:
    dice, given = picks.prompt.dice, picks.typed.split()
    sides = dice[min(len(given), len(dice) - 1)].sides
    entered = [Key(f"Enter {' '.join(given)}", "primary", picks.send, "enter", once=True)] if given else []
    last_row = [Key("Back", "plain", picks.back), *entered]
    if sides > MOST_FACES:
        digits = [Key(str(digit), "plain", partial(picks.type_in, str(digit))) for digit in range(10)]
        more = [Key("Next die", "plain", partial(picks.type_in, " "))] if len(dice) > 1 else []
        return [[*digits, *more], last_row]
    which = f"Die {len(given) + 1} of {len(dice)}. " if len(dice) > 1 and len(given) < len(dice) else ""
    faces = [Key(str(face).center(4, FIGURE_SPACE), "plain", partial(picks.tap_face, face)) for face in faces_of(sides)]
    return [[Key(f"{which}Tap the face that you rolled.")], faces, last_row]
