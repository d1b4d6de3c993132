"""Attacks, and what a failed one costs (D12 to D14)."""

from msgspec.structs import replace

from rules.core.action import Action, Advice, Enemy, Fighter
from rules.core.play import GameRules, Play
from rules.core.table import Combatant, Item, Option, Table
from rules.core.table import Foe as AnyFoe
from rules.d4.checks import able, roll_dice, roll_pool, use_ability, verdict
from rules.d4.health import hurt, past_armor
from rules.d4.records import Character, Foe, Stat
from rules.refusal import Refusal
from rules.shared import conditions, foe_health, foes, roster, turns
from rules.shared.belongings import items, standing
from rules.shared.cards import CardKind, Reply
from rules.words import dotted, find, mark, pick, terms

BARE_HANDS = Item(name="bare hands", kind="weapon", unbreakable=True)
DAMAGE = {3: 1, 4: 2}
COUNTER = 1


def weapons(character: Character) -> list[Item]:
    return [*(item for item in character.items if item.kind == "weapon"), BARE_HANDS]


def weapon_named(character: Character, name: str) -> Item:
    """By its name, or else by its kind."""
    held = weapons(character)
    if not name:
        return held[0]
    by_name = [(item.name, item) for item in held]
    by_kind = [*{str(item.reach): item for item in reversed(held[:-1])}.items(), ("hands", BARE_HANDS)]
    return find(name, by_name) or find(name, by_kind) or pick(name, by_name, f"weapon on {character.name} called")


def weapon_stat(weapon: Item) -> Stat:
    return "forceful" if weapon.reach == "melee" else "agile"


class Attack(Action, frozen=True, kw_only=True):
    """A character or an ally attacks a foe."""

    verb = "attack"
    words = ("who", "foe")

    who: Fighter
    foe: Enemy
    with_: str = ""
    stat: tuple[Stat, ...] = ()
    ability: str = ""
    bonus: int = 0

    def apply(self, play: Play) -> None:
        if isinstance(play.table.combatants.get(self.who), Foe):
            self._by_ally(play)
            return
        character = able(play.table, self.who)
        roster.require_present(character)
        weapon = weapon_named(character, self.with_)
        items.require_working(character, weapon)
        foe = foes.engage(play, self.foe)
        character = play.put(character, last_weapon=weapon.name, last_target=foe.id)
        stats, means = self._stats(play, character, weapon)
        character = play.table.get(self.who, Character)
        kinds = ["attack", "ranged" if weapon.ranged else "melee"]
        title = f"{character.name} attacks {foe.name}"
        result, working = roll_pool(play, character, stats, kinds, title, self.bonus, foe)
        turns.mark_acted(play, self.who)
        resolve(play, character, foe, weapon, result, dotted(working, weapon.told, means))

    def advice(self, game: GameRules, table: Table) -> Advice | None:
        return conditions.lost_turn_advice(game, table, self.who)

    def caption(self, table: Table) -> str:
        return f"Attack {table.get(self.foe, Foe).name}"

    @property
    def spends_turn_of(self) -> int | None:
        return self.who

    def _by_ally(self, play: Play) -> None:
        """As a character's, but a 2 only misses (D23)."""
        ally = foes.engage_ally(play, self.who)
        assert isinstance(ally, Foe)
        if self.with_ or self.stat or self.ability:
            raise Refusal(f"{ally.name} is an ally, and rolls its own dice with no weapon, stat or ability.")
        foe = foes.engage(play, self.foe)
        parts = [(ally.pool, "as an ally"), (self.bonus, "bonus")]
        result, working = roll_dice(play, ally, parts, f"{ally.name} attacks {foe.name}", foe)
        turns.mark_acted(play, self.who)
        if result in DAMAGE:
            _hit(play, ally, foe, result, working)
            return
        play.announce(f"{ally.mention} misses {foe.mention}: {verdict(result)}.", working)
        if result == 1:
            foe_health.hurt(play, play.table.get(self.who, Foe), COUNTER, "from the counter")

    def _stats(self, play: Play, character: Character, weapon: Item) -> tuple[tuple[Stat, ...], str]:
        if not self.ability:
            return self.stat or (weapon_stat(weapon),), ""
        ability = pick(self.ability, ((known.name, known) for known in character.abilities), "ability called")
        if not ability.attack_with:
            raise Refusal(f"{ability.name} does not change the stat of an attack.")
        left = "" if ability.readied else use_ability(play, self.who, ability)
        return self.stat or ability.attack_with, dotted(ability.name, left)


def resolve(play: Play, character: Character, foe: AnyFoe, weapon: Item, result: int, working: str = "") -> None:
    """What follows from the result of a character's attack."""
    if result in DAMAGE:
        _hit(play, character, foe, result, working)
    else:
        _fail(play, character, foe, weapon, result, working)


def _hit(play: Play, attacker: Combatant, foe: AnyFoe, result: int, working: str) -> None:
    more = standing.adding_to(attacker, "damage") if isinstance(attacker, Character) else []
    damage = max(DAMAGE[result] + sum(amount for amount, _ in more), 0) if more else DAMAGE[result]
    fell = foe_health.set_health(play, foe, foe.health - damage).out
    if not play.watched:
        return
    blow = f"{mark('fells', 'good')} {foe.mention}" if fell else f"hits {foe.mention} for {damage}"
    working = dotted(working, f"damage {DAMAGE[result]}{terms(more)}" if more else "")
    play.announce(f"{attacker.mention} {blow}: {verdict(result)}.", working, kind="story" if fell else "event")


def _guards(game: GameRules, table: Table, character: Character) -> list[Option]:
    if game.switch(table, "armor") == "story":
        return []
    return [Option(kind, f"Break the {kind}") for kind in ("armor", "shield") if items.ready(character, kind)]


def _fail(play: Play, character: Character, foe: AnyFoe, weapon: Item, result: int, working: str) -> None:
    counter, armor = past_armor(character, COUNTER)
    text = f"{character.mention} misses {foe.mention}: {verdict(result)}." if play.watched else ""
    if not counter:
        play.announce(f"{text} The counter does no harm.", dotted(working, armor))
        return
    options = [Option("take", f"Take {counter} damage", counter)]
    if result == 2:
        options.append(Option("worse", "Worse position: −1 die", 1))
        if weapon.ranged:
            options.append(Option("ammo", "Out of ammunition"))
    options += _guards(play.game, play.table, character)
    if len(options) == 1:
        fate, health = hurt(play, character.id, counter)
        blow = f"{character.mention} takes {counter} from the counter{fate}."
        play.announce(f"{text} {blow}", dotted(working, armor, health))
        return
    kind = SetbackCard if result == 2 else CounterCard
    play.leave(kind(who=character.id, target=foe.id, options=tuple(options), weapon=weapon.name))
    play.announce(text, working)


class CostCard(CardKind, frozen=True, kw_only=True):
    """A setback or a counter."""

    weapon: str

    def open_options(self, game: GameRules, table: Table) -> tuple[Option, ...]:
        character = table.get(self.who, Character)
        possible = {"take", "worse", *(guard.id for guard in _guards(game, table, character))}
        if self._loaded(character):
            possible.add("ammo")
        return tuple(option for option in self.options if option.id in possible)

    def _loaded(self, character: Character) -> Item | None:
        used = (item for item in character.items if item.name == self.weapon)
        return next((item for item in used if not (item.out_of_ammo or item.broken)), None)

    def answer(self, play: Play, option: Option | None, reply: Reply) -> None:
        assert option
        character = play.table.get(self.who, Character)
        if option.id == "take":
            fate, working = hurt(play, character.id, option.amount)
            play.announce(f"{character.mention} takes {option.amount}{fate}.", working)
        elif option.id == "worse":
            play.put(character, next_roll=character.next_roll - option.amount)
            play.announce(f"{character.mention} is in a {mark('worse position', 'bad')}.", "−1 die on the next roll")
        elif option.id == "ammo":
            weapon = self._loaded(character)
            assert weapon
            items.swap(play, character.id, weapon, replace(weapon, out_of_ammo=True))
            play.announce(f"{character.mention} is {mark('out of ammunition', 'bad')}.", weapon.told)
        else:
            guard = items.ready(character, option.id)
            assert guard
            if not guard.unbreakable:
                items.smash(play, character.id, guard)
            fate = "holds" if guard.unbreakable else mark("breaks", "bad")
            play.announce(f"{character.mention} stops the blow with {guard.told}, which {fate}.")


class SetbackCard(CostCard, frozen=True, kw_only=True, tag="setback"):
    prompt: str = "{who} suffers a setback."


class CounterCard(CostCard, frozen=True, kw_only=True, tag="counter"):
    prompt: str = "{target} counters {who}."
