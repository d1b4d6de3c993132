"""Damage, healing, and running out of health (D5, D17 to D20)."""

from rules.core.action import Action, Anyone, Pc
from rules.core.form import Form
from rules.core.log import Amount
from rules.core.play import Play
from rules.core.scene import Scene
from rules.core.table import Option, Roll, Table
from rules.d4.checks import reply_bonus, roll_pool
from rules.d4.records import Character, Foe
from rules.dice.faces import told
from rules.refusal import Refusal, within
from rules.shared import clock, foe_health
from rules.shared.belongings import standing
from rules.shared.cards import CardKind, Reply
from rules.words import MAX_NUMBER, dotted, mark, terms

_AWAKE = {"state": "standing", "knocked_out_at": None, "wakes_at": None}


def hurt(play: Play, who: int, amount: int) -> tuple[str, str]:
    """Deal damage. Returns what became of the character (a clause for the log), and the arithmetic."""
    character = play.table.get(who, Character)
    if amount and character.state == "unconscious" and play.switch("death") == "finishing_blow":
        play.put(character, hp=0, state="dead", knocked_out_at=None, wakes_at=None)
        return f" and {mark('dies', 'bad')}", "a finishing blow"
    if not amount or character.state in ("falling", "unconscious", "dead"):
        return ", which changes nothing", ""
    after = play.put(character, hp=max(character.hp - amount, 0))
    play.record(Amount(who, "hp", after.hp - character.hp))
    working = f"health {character.hp} → {after.hp}"
    if character.state != "standing":
        knock_out(play, after, hours=False)
        return f" and is {mark('knocked out', 'bad')}", working
    if after.hp == 0:
        _ask_zero_health(play, play.put(after, state="falling"))
        return f" and is {mark('falling', 'bad')}", working
    return "", working


def past_armor(character: Character, damage: int) -> tuple[int, str]:
    """What a standing effect's armor lets through, and the arithmetic. Worn armor has a rule of its own (D14)."""
    armor = standing.adding_to(character, "armor")
    if not (armor and damage):
        return damage, ""
    taken_off = [(-amount, source) for amount, source in armor]
    return max(damage + sum(amount for amount, _ in taken_off), 0), f"{damage}{terms(taken_off)}"


def heal(play: Play, who: int, amount: int, lead: str = "", working: str = "") -> None:
    character = play.table.get(who, Character)
    if character.state == "dead":
        raise Refusal(f"{character.name} is dead, and the dead are not healed.")
    after = play.put(character, hp=foe_health.healed(character.hp, amount, character.max_hp))
    play.record(Amount(who, "hp", after.hp - character.hp))
    if amount:
        after = play.put(after, **_AWAKE)
    rises = f" and is {mark('standing', 'good')}" if after.state != character.state else ""
    text = f"{lead}{character.mention} regains {after.hp - character.hp}{rises}."
    play.announce(text, dotted(working, f"health {character.hp} → {after.hp}"))


def gain(character: Character, amount: int) -> int:
    """How much of some healing the character has room for."""
    return foe_health.healed(character.hp, amount, character.max_hp) - character.hp


def suffer(play: Play, who: int, damage: int, cause: str) -> None:
    fate, working = hurt(play, who, damage)
    play.announce(f"{play.table.combatants[who].mention} takes {damage}{fate}.", dotted(cause, working))


def give_back(play: Play, amount: Amount) -> str:
    character = play.table.get(amount.who, Character)
    if character.state == "dead":
        return ""
    if amount.points < 0:
        play.put(character, hp=character.hp + gain(character, -amount.points), **_AWAKE)
    elif character.hp:
        hurt(play, amount.who, amount.points)
    return f"health {character.hp} → {play.table.get(amount.who, Character).hp}"


def knock_out(play: Play, character: Character, hours: bool) -> None:
    now = play.table.clock
    _ask_wake_time(play, play.put(character, state="unconscious", knocked_out_at=now, out_for_hours=hours))


def _ask_zero_health(play: Play, character: Character) -> None:
    play.leave(ZeroHealthCard(who=character.id, prompt="{who} is out of health. Roll Forceful."))


def _ask_wake_time(play: Play, character: Character) -> None:
    if character.out_for_hours:
        play.leave(WakeTimeCard(who=character.id, prompt="{who} is out for 1d4 hours.", dice=1, minutes=clock.HOUR))
    else:
        play.leave(WakeTimeCard(who=character.id, prompt="{who} is out for 5d4 minutes.", dice=5, minutes=1))


def wake(play: Play, character: Character) -> None:
    play.put(character, hp=max(character.hp, 1), **_AWAKE)
    play.announce(f"{character.mention} {mark('wakes', 'good')}.", f"health {max(character.hp, 1)}")


def wake_those_due(play: Play) -> None:
    for character in play.table.every(Character):
        if character.wakes_at is not None and character.wakes_at <= play.table.clock:
            wake(play, character)


def owes_roll(table: Table, character: Character) -> bool:
    """Left falling, or out for no known time, with no card waiting (T7)."""
    unsettled = character.state == "falling" or (character.state == "unconscious" and character.wakes_at is None)
    asked = (card.who for card in table.cards if isinstance(card, ZeroHealthCard | WakeTimeCard))
    return unsettled and character.id not in asked


def party_is_down(table: Table) -> bool:
    party = table.present(Character)
    return bool(party) and all(character.state == "unconscious" for character in party)


class Damage(Action, frozen=True, kw_only=True):
    """Deal damage, which worn armor does not stop."""

    verb = "damage"
    words = ("who", "amount")

    who: tuple[Anyone, ...]
    amount: int

    def apply(self, play: Play) -> None:
        within(self.amount, 0, MAX_NUMBER, "Damage")
        for who in self.who:
            target = play.table.combatants.get(who)
            if isinstance(target, Foe):
                foe_health.hurt(play, target, self.amount)
            else:
                suffer(play, who, *past_armor(play.table.get(who, Character), self.amount))


class Heal(Action, frozen=True, kw_only=True):
    """Restore health."""

    verb = "heal"
    words = ("who", "amount")

    who: tuple[Anyone, ...]
    amount: int

    def apply(self, play: Play) -> None:
        within(self.amount, 0, MAX_NUMBER, "Healing")
        for who in self.who:
            target = play.table.combatants.get(who)
            if isinstance(target, Foe):
                foe_health.heal(play, target, self.amount)
            else:
                heal(play, who, self.amount)


class Reopen(Action, frozen=True, kw_only=True):
    """Bring back the dismissed card of a falling or unconscious character."""

    verb = "reopen"
    words = ("who",)

    who: Pc

    def apply(self, play: Play) -> None:
        character = play.table.get(self.who, Character)
        if not owes_roll(play.table, character):
            raise Refusal(f"{character.name} has no dismissed roll to make.")
        if character.state == "falling":
            _ask_zero_health(play, character)
        else:
            _ask_wake_time(play, character)
        play.announce(f"{character.mention} has a roll to make.", kind="turn")


class ZeroHealthCard(CardKind, frozen=True, kw_only=True, tag="zero_health"):
    keys = ("bonus",)
    rolls = True

    def applies(self, table: Table) -> bool:
        return table.get(self.who, Character).state == "falling"

    def ask(self, form: Form, scene: Scene) -> Reply:
        if form.for_players:
            form.say("With a 4 you fight on. With a 3 you are awake, but cannot act.")
        return {}

    def caption(self, table: Table, reply: Reply) -> str:
        return "Roll Forceful to stay awake"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        character = play.table.get(self.who, Character)
        title = f"{character.name} fights to stay awake"
        result, working = roll_pool(play, character, ["forceful"], [self.kind], title, reply_bonus(reply))
        character = play.table.get(self.who, Character)
        if result == 4:
            play.put(character, state="last_stand")
            fate = f"makes a {mark('last stand', 'accent')}"
        elif result == 3:
            play.put(character, state="down")
            fate = f"is {mark('down', 'bad')}, awake but unable to act"
        else:
            knock_out(play, character, hours=result == 1)
            fate = f"falls {mark('unconscious', 'bad')}"
        play.announce(f"{character.mention} {fate}.", working, kind="story")


class WakeTimeCard(CardKind, frozen=True, kw_only=True, tag="wake_time"):
    dice: int
    minutes: int
    """For each point that the dice show."""

    rolls = True

    def applies(self, table: Table) -> bool:
        character = table.get(self.who, Character)
        return character.state == "unconscious" and character.wakes_at is None

    def caption(self, table: Table, reply: Reply) -> str:
        return "Roll for how long"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        character = play.table.get(self.who, Character)
        dice = play.dice.several(self.dice, 4)
        minutes = sum(die.face for die in dice) * self.minutes
        since = play.table.clock if character.knocked_out_at is None else character.knocked_out_at
        play.put(character, wakes_at=since + minutes)
        length = clock.duration(minutes)
        play.show(Roll(title=f"{character.name} is out", dice=dice, meaning=length, total=minutes), "", test=False)
        working = dotted(told(dice, play.dice.typed), f"until {clock.time_of_day(since + minutes)}")
        play.announce(f"{character.mention} is out for {length}.", working)
        wake_those_due(play)


class PartyDownCard(CardKind, frozen=True, kw_only=True, tag="party_down"):
    @staticmethod
    def leave(play: Play) -> None:
        options = (Option("captured", "Captured"), Option("killed", "Killed"))
        play.leave(PartyDownCard(who=None, prompt="The whole party is unconscious.", options=options))

    def applies(self, table: Table) -> bool:
        return party_is_down(table)

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        if option.id == "killed":
            for character in play.table.present(Character):
                play.put(character, state="dead", knocked_out_at=None, wakes_at=None)
        play.announce(f"The party is {mark(option.id, 'bad')}.", kind="story")
