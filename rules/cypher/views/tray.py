"""The Cypher game's tray pages. Each is loaded when it is first turned to, as a launch shows only one."""

from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Mode, Scene, Sentence
from rules.cypher.records import Character
from rules.cypher.rolls import helping


def attack(form: Form, scene: Scene) -> Action:
    from rules.cypher.views import attack_page

    return attack_page.ask(form, scene)


def defend(form: Form, scene: Scene) -> Action:
    from rules.cypher.views import defense_page

    return defense_page.ask(form, scene)


def check(form: Form, scene: Scene) -> Action:
    from rules.cypher.views import check_page

    return check_page.ask(form, scene)


def use(form: Form, scene: Scene) -> Action:
    from rules.cypher.views import ability_page

    return ability_page.ask(form, scene)


def recover(form: Form, scene: Scene) -> Action:
    from rules.cypher.rolls.recovery import Recover

    character = scene.actor_as(Character)
    back_up = bool(character.track) and form.toggle("track", "A step back up the damage track, in place of points")
    return Recover(who=character.id, track=back_up)


_SENTENCE = Sentence(
    words={"weapon": "", "ability": "", "attack": "against", "pool": "", "difficulty": "against", "skill": ""},
    chips=("effort",),
    rare=("into", "ranged", "against"),
)
MODES = (
    Mode("attack", "Attack", attack, against_foe=True, for_allies=True, sentence=_SENTENCE),
    Mode(
        "defend",
        "Defend",
        defend,
        against_foe=True,
        on_foes_turn=True,
        for_allies=True,
        keeps=("area",),
        sentence=_SENTENCE,
    ),
    Mode("check", "Check", check, keeps=("pool", "difficulty", "skill"), sentence=_SENTENCE),
    Mode("use", "Use", use, button="Use it", sentence=_SENTENCE),
    Mode("recover", "Recover", recover),
    Mode("help", "Help", helping.Help.ask, players_only=True, button="Help"),
)
