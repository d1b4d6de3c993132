"""Putting loot on a foe, a bestiary entry or an encounter."""

from rules.campaign import encounters
from rules.core.action import Enemy
from rules.core.play import Play
from rules.core.table import Foe
from rules.refusal import Refusal, within
from rules.shared.belongings import holders, items, loot, money
from rules.words import MAX_NUMBER


class PlaceLoot(items.ItemFields, frozen=True, kw_only=True):
    """Put money= or an item= on a foe, an entry= or an encounter=; or offer=yes a loaded encounter's loot now."""

    verb = "loot"
    words = ("foe",)

    foe: Enemy | None = None
    entry: str = ""
    encounter: str = ""
    money: int | None = None
    item: str = ""
    remove: bool = False
    """Takes the item off, or with none named all the loot."""
    offer: bool = False

    def apply(self, play: Play) -> None:
        if self.offer:
            self._offer(play)
            return
        who = self._carrier(play)
        name = items.held(play, who).name
        if (self.given() or self.edit) and not self.item:
            raise Refusal("Say which item that is about, with item=.")
        if self.money is None and not (self.item or self.remove):
            raise Refusal(f"Say what {name} carries, with money= or item=.")
        if self.remove and self.item:
            items.Drop(who=who, item=self.item).apply(play)
        elif self.remove:
            holders.store(play, who, money=0, items=(), supplies={})
            play.confide(f"{name} has no loot now.")
        elif self.item:
            items.Equip(who=who, item=self.item, edit=self.edit, **self.given()).apply(play)
        if self.money is not None:
            holders.store(play, who, money=within(self.money, 0, MAX_NUMBER, "Money"))
            play.confide(f"{name} has {money.in_words(play.table, self.money)} as loot.")

    def _carrier(self, play: Play) -> int:
        if sum(map(bool, (self.foe, self.entry, self.encounter))) != 1:
            raise Refusal("Name one foe on the table, one entry= or one encounter= to carry the loot.")
        if self.entry:
            return encounters.entry_id(play, self.entry)
        if self.encounter:
            return encounters.named(play.table, self.encounter).id
        return play.table.get(self.foe, Foe).id

    def _offer(self, play: Play) -> None:
        if self != PlaceLoot(offer=True):
            raise Refusal("offer=yes stands alone: it offers the loot of the encounters that were loaded.")
        if not play.table.encounter_loot:
            raise Refusal("No encounter with loot has been loaded since the last fight.")
        loot.release_encounter_loot(play)
