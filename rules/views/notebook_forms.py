"""The notebook's small forms."""

from rules.campaign.notebook import gallery, progress, random_tables, shelves
from rules.campaign.notebook.pages import WritePage
from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.notebook import Page, Picture, ProgressClock
from rules.core.scene import Scene
from rules.refusal import Refusal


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


def rename_picture(form: Form, picture: Picture) -> Action:
    return gallery.ChangePicture(
        picture=picture.name, name=form.text("name", "Name", gallery.split_suffix(picture.name)[0])
    )


def draw(form: Form, scene: Scene, usual: str) -> Action:
    tables = random_tables.every(scene.game, scene.table)
    if not tables:
        raise Refusal("There are no random tables yet: write one in the notebook.")
    name = form.choose("table", "Table", [Choice(one.name, one.name) for one in tables], usual, menu=True)
    return random_tables.Draw(table=name, public=form.toggle("public", "Players see it"))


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
