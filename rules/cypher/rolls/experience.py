"""Gaining and spending experience (C23)."""

from rules.core.action import Action, Pc
from rules.core.facts import Fact, people
from rules.core.play import Play
from rules.cypher.records import Character
from rules.refusal import Refusal
from rules.words import signed


def spend(play: Play, character: Character, xp: int, what: str) -> Character:
    if character.xp < xp:
        raise Refusal(f"{what} costs {xp} XP, and {character.name} has {character.xp}.")
    return play.put(character, xp=character.xp - xp)


def award(play: Play, who: int, xp: int, cause: str = "") -> None:
    character = play.table.get(who, Character)
    after = play.put(character, xp=max(character.xp + xp, 0))
    play.announce(f"{character.mention} gets {signed(xp)} XP{cause}.", f"XP {character.xp} → {after.xp}", kind="story")
    play.add_fact(Fact("xp", people(after), after.xp - character.xp))


class Award(Action, frozen=True, kw_only=True):
    """Award experience to the party, or to who=NAME,NAME."""

    verb = "xp"
    words = ("points",)

    points: int
    who: tuple[Pc, ...] = ()

    def apply(self, play: Play) -> None:
        awarded = self.who or [character.id for character in play.table.present(Character)]
        if not awarded:
            raise Refusal("Nobody is here to get experience.")
        for who in awarded:
            award(play, who, self.points)

    @property
    def label(self) -> str:
        return "experience"
