"""A plain sheet and a plain camp, drawn from what the rules of any game can say of a character."""

from gmdesk.games import belongings, party
from gmdesk.model.sections import Camp, Figure, Sheet
from rules.core.scene import Scene
from rules.core.table import Character, Item


def item_figure(item: Item) -> str:
    return "" if item.kind == "gear" else item.kind


def sheet(scene: Scene, character: Character) -> Sheet:
    """A figure for each meter, and for each other number that the GM may set."""
    summary = scene.game.summary(scene.table, character)
    numbers = {edit.key: edit for edit in scene.game.edits(scene.table, character) if isinstance(edit.value, int)}
    figures = []
    for meter in summary.meters:
        keys = tuple(key for key in (meter.key, f"max_{meter.key}") if key in numbers)
        figures.append(Figure(meter.label, f"{meter.value}/{meter.most}", keys=keys))
    in_meters = {key for figure in figures for key in figure.keys}
    for key, edit in numbers.items():
        if key not in in_meters and not edit.secret:
            figures.append(Figure(edit.label, str(edit.value), keys=(key,)))
    return Sheet(
        subtitle=summary.subtitle,
        figures=(tuple(figures),),
        columns=((belongings.carried(scene, character, item_figure),), (belongings.notes(character),)),
    )


def camp(scene: Scene) -> Camp:
    goals = party.goals_section(scene, "The player screen shows the current goal.")
    return Camp(sections=(party.time_section(scene), goals))
