"""The notebook's small forms."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.campaign.notebook import drawing, gallery, progress, random_tables, shelves
from rules.campaign.notebook.pages import WritePage, boxes_of
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.notebook import Page, Picture, ProgressClock
from rules.core.scene import Scene
from rules.core.table import Character
from rules.game import Game
from rules.refusal import Refusal
from rules.views import table_forms


def _name_and_folder(form: Form, name: str, folder: str) -> tuple[str, str]:
    name = form.text("name", "Name", name)
    form.new_row()
    return name, form.text("folder", "Folder", folder, hint="None, or such as Places/Marsh")


def new_page(form: Form, scene: Scene, folder: str) -> Action:
    name, folder = _name_and_folder(form, "", folder)
    if taken := shelves.exactly(scene.table.pages.values(), name):
        raise Refusal(f"There is already a page called {taken.name}.")
    return WritePage(page=name, folder=folder)


def rename_page(form: Form, page: Page) -> Action:
    name, folder = _name_and_folder(form, page.name, page.folder)
    form.say("Links to this page follow a new name.")
    return WritePage(page=page.name, name=name, folder=folder)


def show(form: Form, scene: Scene, page: Page) -> WritePage:
    parts = [Choice(str(box.number), f"Only box {box.number}") for box in boxes_of(page)]
    part = form.choose("part", "Show", [Choice("", "The whole page"), *parts], menu=True) if parts else ""
    showing, party = WritePage(page=page.name, box=int(part) if part else None), scene.table.every(Character)
    if party and form.toggle("some", "Only to some, on their phones", bool(page.to)):
        return replace(showing, to=form.several(party, page.to))
    form.say("It goes on the shared screen and on every phone.", beside=True)
    return replace(showing, shown=True)


def page_buttons(game: Game, scene: Scene) -> dict[str, Callable[[Form, Scene], Action]]:
    """What a button in a page usually does, each with its form."""
    calls = {"Call for a roll": partial(_call, game.call_form)} if game.call_form else {}
    fills = {"Fill a clock": _fill} if scene.table.progress else {}
    return {**calls, **fills, "Let time pass": lambda form, _: table_forms.wait(form)}


def _call(ask: Callable[[Form, Scene], Action], form: Form, scene: Scene) -> Action:
    """A call on everyone names nobody, so that it still holds when the party has changed."""
    call = ask(form, scene)
    everyone = tuple(one.id for one in scene.table.present(Character))
    return replace(call, who=()) if getattr(call, "who", None) == everyone else call


def _fill(form: Form, scene: Scene) -> Action:
    name = form.choose("clock", "Clock", [Choice(one.name, one.name) for one in scene.table.progress], menu=True)
    return progress.Progress(clock=name, by=form.number("by", "By", 1, -progress.MOST_SEGMENTS, progress.MOST_SEGMENTS))


def rename_picture(form: Form, picture: Picture) -> Action:
    return gallery.ChangePicture(
        picture=picture.name, name=form.text("name", "Name", gallery.split_suffix(picture.name)[0])
    )


def draw(form: Form, scene: Scene, usual: str) -> Action:
    tables = random_tables.every(scene.game, scene.table)
    if not tables:
        raise Refusal("There are no random tables yet: write one in the notebook.")
    name = form.choose("table", "Table", [Choice(one.name, one.name) for one in tables], usual, menu=True)
    return draw_from(form, name)


def draw_from(form: Form, name: str) -> Action:
    times = form.number("times", "How many", 1, 1, drawing.MOST_AT_ONCE)
    repeats = times == 1 or not form.toggle("different", "No repeats")
    return drawing.Draw(table=name, times=times, repeats=repeats, public=form.toggle("public", "Players see it"))


def clock(form: Form, scene: Scene, old: ProgressClock | None) -> Action:
    present = old or ProgressClock(name="", of=progress.USUAL_SEGMENTS)
    name = form.text("name", "Name", present.name, hint="The alarm is raised")
    form.new_row()
    segments = form.number("of", "Segments", present.of, progress.LEAST_SEGMENTS, progress.MOST_SEGMENTS)
    hidden = form.toggle("hidden", "Hidden from players", present.hidden)
    if old:
        remove = form.toggle("remove", "Remove it")
        return progress.Progress(clock=old.name, name=name, of=segments, hidden=hidden, remove=remove)
    if taken := shelves.exactly(scene.table.progress, name):
        raise Refusal(f"There is already a progress clock called {taken.name}.")
    return progress.Progress(clock=name, of=segments, hidden=hidden)
