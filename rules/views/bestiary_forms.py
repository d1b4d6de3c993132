"""Forms for the bestiary and for encounters."""

from rules.campaign import bestiary
from rules.campaign.encounters import Prepare
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.table import Encounter, Foe
from rules.refusal import Refusal
from rules.shared import editing, names
from rules.views import table_forms
from rules.words import folded


def _changes(form: Form, scene: Scene, entry: Foe) -> dict[str, str]:
    """An entry is always whole, so only its maximum health is asked for."""
    present = scene.game.summary(scene.table, entry).meters[0].key
    fields = editing.edits(scene.game, scene.table, entry)
    return table_forms.changes(form, [field for field in fields if field.key not in (present, *bestiary.ON_THE_TABLE)])


def new_entry(form: Form, scene: Scene) -> Action:
    blank = scene.game.new_foe("", form.picks)
    changes = _changes(form, scene, blank)
    typed = {key: text for key, text in form.picks.items() if key != "name"}
    return bestiary.Write(entry=changes.pop("name", ""), new=True, extras=typed | changes)


def edit_entry(form: Form, scene: Scene, entry: Foe) -> Action:
    if not (changes := _changes(form, scene, entry)):
        raise Refusal("Nothing has been changed yet.")
    return bestiary.Write(entry=entry.name, extras=changes)


def free_title(scene: Scene, title: str) -> str:
    return names.untaken(title, {folded(one.name) for one in scene.table.encounters.values()})


def encounter(form: Form, scene: Scene, old: Encounter | None = None) -> Action:
    name = form.text("name", "Name", old.name if old else "", hint="Ambush at the ford")
    form.new_row()
    note = form.text("note", "GM's note", old.note if old else "", prose=True)
    return Prepare(encounter=old.name if old else free_title(scene, name), name=name, note=note)
