"""The card that a successful Healing Touch leaves (C21)."""

from rules.core.play import Play
from rules.core.table import Option, Roll, Table
from rules.cypher.catalogue import Pool
from rules.cypher.character import health
from rules.cypher.records import Character
from rules.dice.faces import told
from rules.shared.cards import CardKind, Reply
from rules.words import terms


def offer(play: Play, healer: int, patient: int | None, pool: Pool, plus: int) -> None:
    dice = f"1d6 + {plus}" if plus else "1d6"
    prompt = f"{{who}} restores {dice} {pool.capitalize()} to {{target}}."
    play.leave(HealingCard(who=healer, target=patient, prompt=prompt, pool=pool, plus=plus))


class HealingCard(CardKind, frozen=True, kw_only=True, tag="healing"):
    pool: Pool
    plus: int = 0

    rolls = True

    def applies(self, table: Table) -> bool:
        return table.get(self.target, Character).state != "dead"

    def caption(self, table: Table, reply: Reply) -> str:
        return f"Roll to heal {table.get(self.target, Character).name}"

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        healer, patient = play.table.get(self.who, Character), play.table.get(self.target, Character)
        dice = play.dice.several(1, 6)
        amount = dice[0].face + self.plus
        title = f"{healer.name} heals {patient.name}"
        meaning = f"Heals {min(amount, patient.missing().get(self.pool, 0))}"
        play.show(Roll(title=title, dice=dice, meaning=meaning, tone="good", total=amount), "", test=False)
        working = told(dice, play.dice.typed) + terms([(self.plus, "for the effect")])
        lead = "" if healer is patient else f"{healer.mention} heals {patient.mention}. "
        health.restore(play, patient.id, {self.pool: amount}, "regains", working, lead)
