"""The small forms of the GM's map."""

from math import dist

from rules.campaign.maps import pins, points, rooms, shelf
from rules.campaign.notebook import gallery
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.maps import Point
from rules.core.table import Table
from rules.refusal import Refusal
from rules.words import folded


def from_gallery(form: Form, table: Table) -> Action:
    known = [Choice(one.name, one.name) for one in gallery.every(table)]
    if not known:
        raise Refusal("The gallery has no pictures.")
    picture = form.choose("picture", "Picture", known, menu=True)
    name = form.text("name", "Name", hint=gallery.split_suffix(picture)[0]) or gallery.split_suffix(picture)[0]
    if any(folded(one.name) == folded(name) for one in table.maps.values()):
        raise Refusal(f"There is already a map called {name}.")
    return shelf.ChangeMap(map=name, picture=picture, play=True)


def edit(form: Form, table: Table) -> Action:
    map_ = shelf.in_play(table)
    name = form.text("name", "Name", map_.name)
    form.new_row()
    squares = form.text("squares", "Squares across", points.figure(map_.width))
    form.new_row()
    feet = form.text("feet", "Feet in a square", points.figure(map_.feet) if map_.feet else "", hint="no scale")
    return shelf.ChangeMap(map=map_.name, name=name, squares=squares, feet=feet or "none")


def scale(form: Form, table: Table, start: Point, end: Point) -> Action:
    """A square becomes five feet, so that a token is a person wide. A map too large for that keeps its squares."""
    map_ = shelf.in_play(table)
    feet = form.number("feet", "Feet", 30, 1, shelf.MOST_FEET)
    if start == end:
        raise Refusal("That line has no length: drag a longer one.")
    feet_across = map_.width * feet / dist(start, end)
    squares = feet_across / shelf.USUAL_FEET
    if 1 <= squares <= shelf.MOST_SQUARES:
        return shelf.ChangeMap(map=map_.name, squares=points.figure(squares), feet=str(shelf.USUAL_FEET))
    return shelf.ChangeMap(map=map_.name, feet=points.figure(feet_across / map_.width))


def television(form: Form, table: Table, usual_inches: int, frame: str) -> Action:
    inches = form.number("inches", "The screen's diagonal in inches", usual_inches, 5, 200)
    form.say("The middle of what you see goes to the middle of the screen, and stays there.")
    return shelf.ChangeMap(map=shelf.in_play(table).name, tv=str(inches), frame=frame)


def name_room(form: Form, table: Table, at: Point) -> Action:
    room = rooms.required_at(shelf.in_play(table), at)
    return rooms.ChangeRoom(where=points.written(at), name=form.text("name", "Name", room.name))


def pin(form: Form, table: Table, at: Point) -> Action:
    shelves = {
        "page": [one.name for one in table.pages.values()],
        "encounter": [one.name for one in table.encounters.values()],
        "map": [one.name for one in table.maps.values() if one is not table.map],
    }
    kinds = [kind for kind, names in shelves.items() if names]
    if not kinds:
        raise Refusal("There is nothing to pin yet: write a page, or prepare an encounter.")
    kind = form.word("kind", "", kinds)
    name = form.choose(kind, "", (Choice(name, name) for name in sorted(shelves[kind], key=folded)), menu=True)
    return pins.ChangePin(
        at=points.written(at),
        page=name if kind == "page" else "",
        encounter=name if kind == "encounter" else "",
        map=name if kind == "map" else "",
    )
