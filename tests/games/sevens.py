"""A whole game that gmdesk does not come with: 2d6 and skill against 7, health, and one attack."""

from msgspec.structs import replace

from gmdesk.games.builder_form import BuilderForm
from gmdesk.games.plugin import GamePlugin
from rules.campaign import bestiary
from rules.core.action import Action, Anyone, Enemy, Pc
from rules.core.scene import Mode
from rules.core.summary import Meter, Summary
from rules.core.table import Character, Foe
from rules.dice import notation
from rules.game import Game
from rules.refusal import within
from rules.shared import foe_health, foes, outcomes, roster, turns
from rules.shared.conditions import on_roll

OUTCOMES = (outcomes.Outcome(name="misses"), outcomes.Outcome(name="hits", least=7, success=True))
MOST = 99


class Hero(Character, frozen=True, kw_only=True, tag="character"):
    health: int = 6
    max_health: int = 6
    skill: int = 0


class AddHero(Action, frozen=True, kw_only=True):
    """Add a character."""

    verb = "pc"
    words = ("name",)

    name: str
    skill: int = 0

    def apply(self, play):
        roster.join(play, Hero(name=self.name, skill=within(self.skill, 0, 3, "Skill")))


class AddFoe(Action, frozen=True, kw_only=True):
    """Add a foe."""

    verb = "foe"
    words = ("name",)

    name: str
    health: int = 2
    hidden: bool = False

    def apply(self, play):
        health = within(self.health, 1, MOST, "Health")
        bestiary.place(play, Foe(name=self.name, health=health, max_health=health), 1, self.hidden)


class Attack(Action, frozen=True, kw_only=True):
    """Roll 2d6 and add skill: 7 or more deals 1 damage."""

    verb = "attack"
    words = ("who", "foe")

    who: Pc
    foe: Enemy

    def apply(self, play):
        foes.engage(play, self.foe)
        hero, foe = play.table.get(self.who, Hero), play.table.get(self.foe, Foe)
        bonus = hero.skill + sum(amount for amount, _ in on_roll(hero, foe))
        throw = outcomes.Throw(notation.parse("2d6"), OUTCOMES, bonus)
        total, dice, outcome = throw.roll(play.dice)
        play.odds = throw.shares
        shown = throw.shown(f"{hero.name} attacks {foe.name}", total, dice, outcome)
        play.show(replace(shown, about=(foe.id,)), "")
        play.announce(f"{hero.mention} {outcome.name} {foe.mention}.", f"{total} against 7")
        turns.mark_acted(play, hero.id)
        if outcome.success:
            foe_health.hurt(play, foe, 1)


class ChangeHealth(Action, frozen=True, kw_only=True):
    """Heal, or with a negative amount deal damage."""

    verb = "health"
    words = ("who", "amount")

    who: tuple[Anyone, ...]
    amount: int

    def apply(self, play):
        for who in self.who:
            target = play.table.combatants[who]
            health = min(max(target.health + self.amount, 0), target.max_health)
            play.put(target, health=health, state="active" if health else "defeated")
            play.log(f"{target.mention} has {health} health.", secret=isinstance(target, Foe))


def attack_form(form, scene):
    return Attack(who=scene.actor_as(Hero).id, foe=scene.target_as(Foe).id)


def hero_form(form, scene):
    return AddHero(name=form.text("name", "Name"), skill=form.number("skill", "Skill", 0, 0, 3))


class Sevens(Game):
    id = "sevens"
    title = "Sevens"
    public_fields = ("health", "max_health", "skill")
    blurb = "Roll two dice, and reach seven."
    character = Hero
    verbs = (AddHero, AddFoe, Attack, ChangeHealth)
    modes = (Mode("attack", "Attack", attack_form, against_foe=True),)

    def character_summary(self, table, character):
        health = Meter("health", "Health", character.health, character.max_health)
        return Summary(subtitle=f"Skill {character.skill}", meters=(health,))

    def foe_form(self, form):
        return AddFoe(name=form.text("name", "", hint="Foe's name"), health=form.number("health", "Health", 2, 1, MOST))

    def harm_form(self, form, targets):
        who, amount = tuple(target.id for target in targets), form.number("amount", "", 1, 1, MOST)
        return ChangeHealth(who=who, amount=-amount), ChangeHealth(who=who, amount=amount)


class SevensPlugin(GamePlugin[Hero, Foe]):
    id = "sevens"

    def rules(self):
        return Sevens()

    def builder(self):
        return BuilderForm(hero_form)
