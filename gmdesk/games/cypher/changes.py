"""The forms that change a Cypher character: the sentence, abilities, skills and advancement."""

from typing import Literal, get_args

from gmdesk.games.cypher.choices import Picker, cost
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.cypher.catalogue import Ability, CharacterType, Focus, Trait
from rules.cypher.character.creation import Choose, Learn, Train, everything
from rules.cypher.character.skills import skill_id
from rules.cypher.records import Character, Training
from rules.cypher.rolls.experience import Award
from rules.cypher.rolls.new_tier import learnable
from rules.cypher.rolls.recovery import Daily
from rules.refusal import Refusal


def sentence(form: Form, scene: Scene, who: int) -> Action:
    character, catalogue, picker = scene.table.get(who, Character), everything(scene.game), Picker(form)
    changed: dict[str, str] = {}
    shelves: dict[str, tuple[tuple[Trait, ...], type[Trait]]] = {
        "descriptor": (catalogue.descriptors, Trait),
        "type": (catalogue.types, CharacterType),
        "focus": (catalogue.foci, Focus),
    }
    for key, (shelf, kind) in shelves.items():
        old: Trait | None = getattr(character, key)
        among = [*filter(None, [old]), *(one for one in shelf if not old or one.name != old.name)]
        new = picker.entry(key, key.capitalize(), among, kind, old.name if old else "")
        picker.explain(new)
        if new is not old:
            changed[key] = new.name if new else "none"
    for ability in character.abilities:
        picker.questions(ability)
    given = {key: words for trait in character.traits() for key, words in trait.answers.items()}
    answers = {
        key: text
        for key, text in picker.answers.items()
        if text not in ("", *(joiner.join(given.get(key, ())) for joiner in (",", ", ")))
    }
    if not (changed or answers):
        raise Refusal("Nothing has been changed yet.")
    return Choose(who=who, own=picker.own, extras=answers, **changed)


def learn(form: Form, scene: Scene, who: int) -> Action:
    character, picker = scene.table.get(who, Character), Picker(form)
    others_too = form.toggle("all", "Other types' abilities too")
    form.new_row()
    known = {ability.name for ability in character.abilities}
    shelf = everything(scene.game).abilities if others_too else learnable(scene.game, character)
    offered = [ability for ability in shelf if ability.name not in known]
    ability = picker.entry("ability", "Ability", offered, Ability, offered[0].name if offered else "")
    picker.explain(ability, character)
    if not ability:
        raise Refusal("Choose an ability, or write one in.")
    return Learn(who=who, ability=ability.name, own=picker.own, extras={k: v for k, v in picker.answers.items() if v})


def rework(form: Form, scene: Scene, who: int, ability: Ability) -> Action:
    text = form.text("text", "Text", ability.text, prose=True)
    form.new_row()
    points, pool = cost(form, now=ability)
    return Learn(who=who, ability=ability.name, edit=True, text=text, cost=points, pool=pool)


def train(form: Form, scene: Scene, who: int) -> Action:
    skill = form.text("skill", "Skill", hint="climbing, speed defense…")
    form.new_row()
    levels: tuple[Training | Literal["none"], ...] = (*get_args(Training), "none")
    level = form.word("level", "Level", levels, labels={"none": "Untrained"})
    form.new_row()
    known = scene.table.get(who, Character).skill_bonuses.get(skill_id(skill), 0)
    return Train(who=who, skill=skill, level=level, bonus=form.number("bonus", "Bonus", known, -30, 30))


def daily(form: Form, scene: Scene, who: int) -> Action:
    return Daily(who=who, skill=form.text("skill", "Skill", hint="One that serves the mission"))


def award(form: Form, scene: Scene) -> Action:
    return Award(points=form.number("points", "XP", 1, -99, 99), who=form.several(scene.table.present(Character)))
