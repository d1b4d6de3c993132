"""The tray's pages and the quick forms of a game from a file."""

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.form import Choice, Form
from rules.core.scene import Mode, Scene, Sentence
from rules.core.table import Combatant
from rules.own.definition import Definition, RollRule
from rules.own.records import Character, Foe, definition_of, stats_of
from rules.own.rolls import Call, React, TryByButton
from rules.own.sheet import AddFoe, Damage, Heal, Use
from rules.refusal import Refusal
from rules.shared.conditions import MOST_ON_ROLLS
from rules.shared.foes import MAX_AT_ONCE
from rules.text import secrets
from rules.words import MAX_NUMBER, signed

MOST_CHIPS = 4
PLAIN_DAMAGE = "{damage}"
"""No roll can have this name."""


def page_of(rule: RollRule) -> str:
    if rule.role in ("attack", "defense", "initiative"):
        return rule.role
    return "attack" if rule.target == "enemy" else "roll"


def _on_page(definition: Definition, page: str, foe: bool = False) -> list[RollRule]:
    return [rule for rule in definition.rolls if page_of(rule) == page and rule.is_made_by(foe)]


def _choice(form: Form, rule: RollRule) -> Choice:
    return Choice(rule.name, rule.name, secrets.for_players(rule.text) if form.for_players else rule.text)


def _which(form: Form, among: list[RollRule]) -> RollRule:
    if len(among) == 1:
        return among[0]
    name = form.choose("roll", "Roll", [_choice(form, rule) for rule in among], menu=len(among) > MOST_CHIPS)
    form.new_row()
    return next(rule for rule in among if rule.name == name)


def _stat(form: Form, scene: Scene, rule: RollRule, roller: Combatant | None) -> str:
    """Its key names the roll, so that no pick is left over for another, which may lack that stat."""
    definition = definition_of(scene.game)
    known = definition.stats_of(rule.by == "foe")
    if len(rule.stats) < 2:
        return ""
    labels = {key: known[key].name for key in rule.stats}
    if isinstance(roller, Character) or (roller and not form.for_players):
        values = stats_of(definition, roller)
        labels = {key: f"{name} {signed(values[key]).removeprefix('+')}" for key, name in labels.items()}
    choices = [Choice(known[key].name, label) for key, label in labels.items()]
    chosen = form.choose(f"stat {rule.name}", "with", choices, menu=len(choices) > MOST_CHIPS + 2)
    form.new_row()
    return chosen


def _asked(form: Form, rule: RollRule) -> dict[str, str]:
    return {
        key: str(form.number(f"ask {key}", asked.name, asked.start, -MAX_NUMBER, MAX_NUMBER, gm_only=True))
        for key, asked in rule.asks.items()
    }


def _bonus(form: Form) -> int:
    return form.number("bonus", "Bonus", 0, -MOST_ON_ROLLS, MOST_ON_ROLLS, gm_only=True)


def _friends(scene: Scene, roller: Combatant) -> list[Combatant]:
    side = (one for one in scene.table.order() if (one.side == "foe") == (roller.side == "foe"))
    return [one for one in side if one.state != "fled"] or [roller]


def attempt(form: Form, scene: Scene, rule: RollRule, roller: Combatant, enemy: int | None) -> Action:
    stat, on = _stat(form, scene, rule, roller), None
    if rule.target == "friend":
        on = form.someone("on", "for", _friends(scene, roller), roller.id).id
    elif rule.target:
        on = enemy or scene.target_as(Foe).id
    takes_the_turn = rule.role in ("attack", "rest") or (rule.target and rule.role != "defense")
    kind = TryByButton if takes_the_turn and roller.side != "foe" else React
    return kind(who=roller.id, roll=rule.name, on=on, stat=stat, extras=_asked(form, rule), bonus=_bonus(form))


def _page(form: Form, scene: Scene, page: str) -> Action:
    roller = scene.actor_as(Combatant)
    if not (among := _on_page(definition_of(scene.game), page, isinstance(roller, Foe))):
        who = "An ally" if isinstance(roller, Foe) else "A character"
        raise Refusal(f"{who} has no such roll in this game: the GM says what {roller.name} does.")
    return attempt(form, scene, _which(form, among), roller, None)


def _attack(form: Form, scene: Scene) -> Action:
    return _page(form, scene, "attack")


def _defense(form: Form, scene: Scene) -> Action:
    return _page(form, scene, "defense")


def _roll(form: Form, scene: Scene) -> Action:
    return _page(form, scene, "roll")


def foes_rolls(definition: Definition) -> list[RollRule]:
    """Attacks first."""
    return [*_on_page(definition, "attack", foe=True), *_on_page(definition, "roll", foe=True)]


def _foes_move(form: Form, scene: Scene) -> Action:
    """With no foe at the table, it is a trap or the weather that hurts."""
    victim = scene.actor_as(Combatant)
    among = {rule.name: rule for rule in foes_rolls(definition_of(scene.game)) if scene.target}
    if among:
        choices = [*(_choice(form, rule) for rule in among.values()), Choice(PLAIN_DAMAGE, "Plain damage")]
        if rule := among.get(form.choose("roll", "Roll", choices, menu=len(choices) > MOST_CHIPS)):
            return attempt(form, scene, rule, scene.target_as(Foe), victim.id)
    return Damage(who=(victim.id,), amount=form.number("amount", "Damage", 1, 1, MAX_NUMBER))


def _use(form: Form, scene: Scene) -> Action:
    character = scene.actor_as(Character)
    if not character.items:
        raise Refusal(f"{character.name} carries nothing to use.")
    carried = [Choice(item.name, item.name, item.text) for item in character.items]
    return Use(who=character.id, item=form.choose("item", "Item", carried, menu=len(carried) > MOST_CHIPS))


def modes(definition: Definition) -> tuple[Mode, ...]:
    """Those for which the game has rolls."""
    stats = [f"stat {rule.name}" for rule in definition.rolls]
    asked = [f"ask {key}" for rule in definition.rolls for key in rule.asks]
    sentence = Sentence(words={"roll": "", "item": ""}, chips=("roll", *stats), rare=("bonus",))
    found = []

    def add(page: str, mode: Mode) -> None:
        for_allies = bool(_on_page(definition, page, foe=True))
        if for_allies or _on_page(definition, page):
            found.append(replace(mode, for_allies=for_allies, sentence=sentence))

    add("attack", Mode("attack", "Attack", _attack, against_foe=True))
    add("roll", Mode("roll", "Roll", _roll, keeps=("roll", *asked)))
    found.append(Mode("use", "Item", _use, button="Use it", sentence=sentence))
    move = Mode("move", "Foe's move", _foes_move, True, on_foes_turn=True, for_allies=True, gm_only=True)
    # The first of these two is the tray's on a foe's turn.
    found.append(replace(move, sentence=sentence))
    add("defense", Mode("defense", "Defend", _defense, against_foe=True, on_foes_turn=True))
    if found[-1].id == "defense" and not definition.with_role("attack", foe=True):
        found[-2:] = found[-1], found[-2]
    return tuple(found)


def call(form: Form, scene: Scene) -> Action:
    definition, table = definition_of(scene.game), scene.table
    pages = ("roll", "defense", "attack") if table.standing_foes() else ("roll",)
    if not (among := [rule for page in pages for rule in _on_page(definition, page)]):
        raise Refusal("There is no roll to call for just now.")
    rule, on = _which(form, among), None
    stat = _stat(form, scene, rule, None)
    if rule.target == "enemy":
        on = form.someone("against", "against", table.standing_foes(), scene.target).id
    asked, bonus = _asked(form, rule), _bonus(form)
    who = form.several(one for one in table.present(Character) if rule.role == "rest" or not one.out)
    return Call(roll=rule.name, who=who, on=on, stat=stat, extras=asked, bonus=bonus)


def add_foe(form: Form, definition: Definition) -> Action:
    name = form.text("name", "", hint="Foe's name")
    form.new_row()
    health = form.number("health", "Health", definition.foe_health, 1, MAX_NUMBER)
    stats = {
        key: str(form.number(f"stat {key}", stat.name, stat.start, stat.least, stat.most))
        for key, stat in definition.foe_stats.items()
    }
    form.new_row()
    count = form.number("count", "Count", 1, 1, MAX_AT_ONCE)
    hidden, ally = form.toggle("hidden", "Hidden"), form.toggle("ally", "Ally")
    return AddFoe(name=name, health=health, count=count, hidden=hidden, ally=ally, extras=stats)


def harm(form: Form, definition: Definition, targets: list[Combatant]) -> tuple[Action, Action]:
    who, amount, meter = tuple(one.id for one in targets), form.number("amount", "", 1, 1, MAX_NUMBER), ""
    if len(definition.meters) > 1 and all(isinstance(one, Character) for one in targets):
        meter = form.choose("meter", "", [Choice(one.name, one.name) for one in definition.meters.values()], menu=True)
    return Damage(who=who, amount=amount, meter=meter), Heal(who=who, amount=amount, meter=meter)
