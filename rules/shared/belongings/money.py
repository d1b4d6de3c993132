"""Money, in the campaign's one currency (T24)."""

from rules.core.action import Action
from rules.core.play import Play
from rules.core.table import Character, Table
from rules.refusal import Refusal, within
from rules.shared.belongings import holders
from rules.shared.belongings.holders import STASH, Holder, Holding
from rules.words import MAX_NUMBER, dotted, listed

MAX_CURRENCY = 30


def in_words(table: Table, amount: int) -> str:
    """'12 coins', and '1 coin' for a currency that is one word ending in a single s."""
    name = table.currency
    if amount == 1 and name.isalpha() and len(name) > 3 and not name.endswith(("ss", "ies", "us")):
        name = name.removesuffix("s")
    return f"{amount:,} {name}"


def currency_named(typed: str) -> str:
    currency = " ".join(typed.split())
    within(len(currency), 1, MAX_CURRENCY, "The length of the currency's name")
    return currency


def add(play: Play, who: int, amount: int) -> Holding:
    """Or below 0 take away. Returns the holder as it is afterwards."""
    holder = holders.holding(play.game, play.table, who)
    if holder.money + amount < 0:
        raise Refusal(f"{holder.name} has {in_words(play.table, holder.money)}, and cannot pay {-amount:,}.")
    if amount > 0 and holder.money + amount > MAX_NUMBER:
        raise Refusal(f"{holder.name} can hold at most {in_words(play.table, MAX_NUMBER)}.")
    holders.store(play, who, money=holder.money + amount)
    return holders.holding(play.game, play.table, who)


def _balance(holder: Holding) -> str:
    return "" if holder.secret else f"{holder.name} has {holder.money:,}"


def _tell(play: Play, holder: Holding, deed: str, amount: int) -> None:
    text = f"{holder.mention if holder.is_character else holder.name} {deed} {in_words(play.table, amount)}."
    play.log(text, f"{holder.money:,} in all", secret=holder.secret)


def share_out(play: Play, who: int, most: int) -> None:
    """Give each living character present the same whole part of `most`."""
    party = play.table.present(Character)
    if not party:
        raise Refusal("No living character is here to take a share.")
    each = most // len(party)
    if not each:
        raise Refusal(f"There is too little to share: {in_words(play.table, most)} among {len(party)}.")
    giver = add(play, who, -each * len(party))
    for character in party:
        add(play, character.id, each)
    shares = f"{in_words(play.table, each)} each for {listed(character.mention for character in party)}"
    whose = "the money that it found" if giver.secret else "its money"
    play.announce(f"The party shares out {whose}: {shares}.", _balance(giver), kind="story")
    if giver.secret:
        play.add_fact(holders.found(play.table, STASH, each * len(party)))


class Earn(Action, frozen=True, kw_only=True):
    """A character or the stash gains money."""

    verb = "earn"
    words = ("who", "amount")

    who: Holder
    amount: int

    def apply(self, play: Play) -> None:
        holder = add(play, self.who, within(self.amount, 1, MAX_NUMBER, "The amount"))
        _tell(play, holder, "earns" if holder.is_character else "gains", self.amount)

    @property
    def label(self) -> str:
        return "earning"


class Pay(Action, frozen=True, kw_only=True):
    """A character or the stash spends money, or with to= hands it over."""

    verb = "pay"
    words = ("who", "amount")

    who: Holder
    amount: int
    to: Holder | None = None

    def apply(self, play: Play) -> None:
        giver = add(play, self.who, -within(self.amount, 1, MAX_NUMBER, "The amount"))
        if self.to is None:
            _tell(play, giver, "pays", self.amount)
            return
        if self.to == self.who:
            raise Refusal(f"{giver.name} already has that money.")
        taker = add(play, self.to, self.amount)
        balances = dotted(_balance(giver), _balance(taker))
        holders.tell_of_handing_over(play, giver, taker, in_words(play.table, self.amount), balances, money=self.amount)

    def caption(self, table: Table) -> str:
        amount = in_words(table, self.amount)
        return f"Pay {amount}" if self.to is None else holders.handing_over(table, self.who, self.to, amount)

    @property
    def label(self) -> str:
        return "payment"


class Share(Action, frozen=True):
    """Share out the stash's money, or an amount of it, evenly among the living who are present. The rest stays."""

    verb = "share"
    words = ("amount",)

    amount: int | None = None

    def apply(self, play: Play) -> None:
        held = play.table.stash.money
        if self.amount is not None and within(self.amount, 1, MAX_NUMBER, "The amount") > held:
            raise Refusal(f"The stash has {in_words(play.table, held)}, and cannot share out {self.amount:,}.")
        share_out(play, STASH, self.amount or held)

    @property
    def label(self) -> str:
        return "sharing out"


class SetStash(Action, frozen=True, kw_only=True):
    """Edit the stash's money, or name the currency."""

    verb = "set stash"
    makes_headline = False

    money: int | None = None
    currency: str | None = None

    def apply(self, play: Play) -> None:
        table = play.table
        if self.money is None and self.currency is None:
            raise Refusal("Say what to set: the stash has money= and currency=.")
        if self.currency is not None:
            currency = currency_named(self.currency)
            play.change(currency=currency)
            play.announce(f"Money is counted in {currency}.")
        if self.money is not None:
            holders.store(play, STASH, money=within(self.money, 0, MAX_NUMBER, "Money"))
            play.announce("The stash is edited.", f"Money {table.stash.money} → {self.money}")

    @property
    def label(self) -> str:
        return "edit"
