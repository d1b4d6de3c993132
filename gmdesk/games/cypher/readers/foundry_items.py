"""The items of a Foundry VTT character as skills, abilities, weapons, armor and gear."""

import re
from typing import Any

from msgspec.structs import replace

from gmdesk.games.cypher.readers.foe_prose import armor_ignored
from gmdesk.games.cypher.readers.foundry_rolls import (
    RATINGS,
    Skills,
    dig,
    roll_bonus,
    roll_settings,
    signed_figure,
    word,
)
from gmdesk.importing import markup
from gmdesk.importing.findings import EntryWarnings, cleaned, paragraphs, quoted
from rules.core.effects import Effect
from rules.core.table import Condition, Item, Range, Size
from rules.cypher import depletion
from rules.cypher.catalogue import ALL_ARMOR, POOLS, Ability, Pool, Strike
from rules.cypher.character.skill_names import has_condition
from rules.cypher.character.skills import STEP, skill_id
from rules.refusal import Refusal
from rules.shared import names
from rules.shared.belongings import items
from rules.words import counted, dotted, folded, shortened, slug, spaced

_SIZES: tuple[Size, ...] = ("light", "medium", "heavy")
_SHOOTS = re.compile(
    r"(?:gun|pistol|rifle|revolver|musket|carbine|blaster|blunderbuss|launcher|thrower|\b(?:cross|long|short)?bow|\bsling)s?\b"
)
_STRIKES = re.compile(r"\b(?:butt|bayonet|whip|whipping|staff|club|melee)\b")
_INLINE_ROLL = re.compile(r"\[\[(?:/r(?:oll)? +)?([^\]]*)\]\]")
AREA_DAMAGE = 2
"""What a level of effort adds to the damage of an area attack, by which Foundry marks one."""


def _pool(word: str) -> Pool | None:
    return next((pool for pool in POOLS if pool == word), None)


def _price(fields: object) -> str:
    amount, category = cleaned(dig(fields, "price.value")), cleaned(dig(fields, "price.category"))
    money = f"{amount} {cleaned(dig(fields, 'price.currency'))}".strip() if amount not in ("", "0") else ""
    return dotted(money, category if category != "none" else "")[:100]


def _range(name: str, reach: str) -> Range | None:
    """None for melee. A gun is fired even at immediate range."""
    reach, name = reach.lower(), name.lower()
    if "long" in reach:
        return "long"
    if "short" in reach:
        return "short"
    is_close = "immediate" in reach or "melee" in reach
    if _SHOOTS.search(name) and not _STRIKES.search(f"{name} {reach}"):
        return "short" if is_close else "long"
    return "long" if re.search(r"\d|ranged", reach) and not is_close else None


class Belongings:
    def __init__(self, held: list[dict[str, Any]], warnings: EntryWarnings) -> None:
        self.skills = Skills()
        self.abilities: dict[str, Ability] = {}
        self.items: tuple[Item, ...] = ()
        self.conditions: tuple[Condition, ...] = ()
        self.secrets: list[str] = []
        self._doubts = warnings
        self._practiced: list[str] = []
        self._priced: list[str] = []
        self._attacks: set[str] = set()
        self._without_description: list[str] = []
        """Those whose description has no place on a sheet."""
        left_out: dict[str, list[str]] = {}
        # An ability reckons with the skill of its name, and an attack joins the ability of its name.
        for item in sorted(held, key=lambda item: {"skill": 0, "attack": 2}.get(word(item, "type"), 1)):
            try:
                self._take(slug(cleaned(item.get("type"))), item)
            except Refusal as cause:
                left_out.setdefault(str(cause).rstrip("."), []).append(cleaned(item.get("name"))[:60] or "an item")
        warnings += [f"Left out ({cause}): {'; '.join(names)}." for cause, names in left_out.items()]
        if cancelled := self.skills.cancelled():
            warnings.append(f"An inability cancels a step of training in: {'; '.join(map(spaced, cancelled))}.")
        if self._priced:
            warnings.append(f"The price is kept only in the item's text: {'; '.join(self._priced)}.")
        if self._without_description:
            warnings.append(f"Kept without their descriptions: {'; '.join(self._without_description)}.")

    def asides(self) -> list[str]:
        return [f"Practiced: {'; '.join(self._practiced)}"] if self._practiced else []

    def check_armor(self, total: object) -> None:
        worn = sum(item.armor for item in self.items if item.kind == "armor" and item.in_use)
        stated = self._doubts.optional(total, "Armor", worn)
        if stated != worn:
            self._doubts.append(f"Its stored armor is {stated}, but what it wears gives {worn}, which is used.")

    def _take(self, kind: str, item: dict[str, Any]) -> None:
        fields = dig(item, "system", "data")
        if dig(fields, "archived"):
            raise Refusal("archived in Foundry")
        if kind.startswith("teen") or word(fields, "settings.general.unmaskedForm") == "teen":
            raise Refusal("of the teen form")
        readers = {
            "skill": self._skill,
            "ability": self._ability,
            "attack": self._attack,
            "armor": self._armor,
            "cypher": self._cypher,
            "power-shift": self._power_shift,
            "lasting-damage": self._lasting_damage,
            "artifact": self._artifact,
            **dict.fromkeys(("equipment", "ammo", "oddity", "material"), self._gear),
        }
        if kind not in readers:
            raise Refusal(f"gmdesk has no items of the type {quoted(kind)}")
        name, (text, secret) = self._doubts.name(item.get("name")), markup.split(dig(fields, "description"))
        carried = len(self.items)
        if secret:
            self.secrets.append(f"{name}: {secret}")
        remark = markup.split(dig(fields, "basic.notes", "notes"))[0]
        if price := _price(fields):
            text = paragraphs(text, f"Price: {price}")
            self._priced.append(f"{name} ({price})")
        readers[kind](name, fields, self._doubts.text(paragraphs(remark, text), f"The text of {name}"))
        if dig(fields, "basic.identified", "identified") is False and len(self.items) > carried:
            self.items = (*self.items[:-1], replace(self.items[-1], unidentified=True))
            if looks := cleaned(dig(fields, "settings.general.nameUnidentified"))[:200]:
                self.secrets.append(f"{name}: the players know it as “{looks}”.")
                self._doubts.append(f"{name} is unidentified, and its name {quoted(looks)} is kept in the GM's note.")

    def _number(self, name: str, what: str, fields: object, *paths: str, default: int = 0) -> int:
        return self._doubts.optional(dig(fields, *paths), f"The {what} of {name}", default)

    def _carry(self, item: Item) -> None:
        self.items += (items.named_apart(self.items, item),)

    def _learn(self, ability: Ability) -> None:
        if self.abilities.get(folded(ability.name)) != ability:
            name = names.untaken(ability.name, self.abilities)
            self.abilities[folded(name)] = replace(ability, name=name)

    def _skill(self, name: str, fields: object, text: str) -> None:
        if text:
            self._without_description.append(name)
        steps = RATINGS.get(word(fields, "basic.rating", "skillLevel"), 0)
        is_initiative = dig(fields, "settings.general.initiative", "isInitiative") is True
        skills = self.skills.add(name, steps, roll_bonus(name, fields, self._doubts), is_initiative=is_initiative)
        if not steps:
            self._practiced.append(name)
        elif has_condition(name):
            self._doubts.append(f"{name} has a condition, so it counts only when it is picked as the roll's skill.")
        elif re.search(r"\(|\b(?:but|except|other than)\b", name):
            self._doubts.append(
                f"{quoted(name)} counts for {'; '.join(map(spaced, skills))}, and the rest is for you to judge."
            )
        elif any(re.search("attack|weapon|defense-(?!with(?:out)?-(?:a-)?shield)", skill) for skill in skills):
            self._doubts.append(f"{name} counts only when it is picked as the roll's skill.")
        for key, what in (("additionalCost", "cost"), ("damage", "damage")):
            if figure := self._number(name, what, roll_settings(fields), key):
                self._doubts.append(f"The {what} of {figure} on the skill {name} is left out.")

    def _ability(self, name: str, fields: object, text: str) -> None:
        price = cleaned(dig(fields, "basic.cost", "costPoints"))
        cost = self._doubts.optional(price.removesuffix("+"), f"The cost of {name}")
        named = word(fields, "basic.pool", "costPool")
        pool = _pool(named)
        if cost and not pool:
            text = paragraphs(f"Costs {price} {'points' if named in ('', 'pool') else named}.", text)
            self._doubts.append(f"{name} costs {price} from no pool that gmdesk has: pay it by hand.")
        scales = bool(pool) and price.endswith("+")
        ability = Ability(name=name, text=text, cost=cost if pool else 0, pool=pool, scales=scales)
        roll = roll_settings(fields)
        bonus = STEP * RATINGS.get(word(roll, "skill"), 0) + roll_bonus(name, fields, self._doubts)
        if damage := self._number(name, "damage", roll, "damage"):
            # An ability has no range in Foundry, so it reaches far unless its text says otherwise.
            said = re.search(r"(?:immediate|short|long) range|melee|touch", text.lower())
            reach = _range("", said[0]) if said else "long"
            ability = self._attacking(ability, self._strike(fields, pool, damage, reach, text), bonus)
        elif bonus and not self.skills.steps(skill_id(name)):
            self.skills.bonuses[skill_id(name)] = bonus
            self._doubts.append(f"The {bonus:+} on rolls of {name} is listed among the skills, under that name.")
        self._learn(ability)

    def _strike(self, fields: object, pool: Pool | None, damage: int, reach: Range | None, text: str) -> Strike:
        pierces = armor_ignored(text)
        return Strike(
            reach="ranged" if reach else "melee",
            range=reach or "long",
            pool=pool,
            damage=damage,
            pierces=pierces,
            piercing=damage if pierces >= ALL_ARMOR else None,
            area=word(roll_settings(fields), "damagePerLOE") == str(AREA_DAMAGE),
        )

    def _attacking(self, ability: Ability, strike: Strike, bonus: int) -> Ability:
        """`bonus` is all that Foundry adds, so what a skill of the same name gives here comes off it."""
        skill = skill_id(ability.name)
        bonus -= STEP * self.skills.steps(skill) + self.skills.bonuses.get(skill, 0)
        effects = (Effect(kind="bonus", amount=bonus, when=(skill,)),) if bonus else ()
        return replace(ability, attack=strike, skills=(skill,), effects=effects)

    def _attack(self, name: str, fields: object, text: str) -> None:
        kind, said = word(fields, "basic.type", "attackType"), cleaned(dig(fields, "basic.range", "range"))
        reach, roll = _range(name, said), roll_settings(fields)
        damage = self._number(name, "damage", fields, "basic.damage", "damage")
        eased = signed_figure(dig(fields, "basic.steps", "modifiedBy"), f"The steps of {name}", self._doubts)
        if word(fields, "basic.modifier", "modified") == "hindered":
            eased = -eased
        steps = eased + RATINGS.get(word(fields, "basic.skillRating", "skillRating"), 0)
        bonus = STEP * steps + roll_bonus(name, fields, self._doubts, with_steps=False)
        cost, pool = self._number(name, "cost", roll, "additionalCost"), _pool(word(roll, "pool"))
        description = paragraphs(said, text)
        if cost and not pool:
            self._doubts.append(f"{name} costs {cost} from no pool that gmdesk has: pay it by hand.")
        if "special" in kind or pool == "intellect" or (cost and pool):
            own = self.abilities.pop(folded(name), None)
            if not own or folded(name) in self._attacks:
                if own:
                    self.abilities[folded(name)] = own
                own = Ability(name=name, text=description, cost=cost if pool else 0, pool=pool if cost else None)
            elif text not in own.text:
                self._without_description.append(f"the attack {name}")
            if cost and pool and not own.cost:
                own = replace(own, cost=cost, pool=pool)
            self._attacks.add(folded(name))
            self._learn(self._attacking(own, self._strike(fields, pool, damage, reach, text), bonus))
            return
        size: Size = next((one for one in _SIZES if one in kind), "medium")
        # Foundry stores a light weapon's easing as a step, and the rules here add it by themselves.
        if size == "light" and eased > 0:
            bonus -= STEP
        weapon = Item(
            name=name,
            kind="weapon",
            text=description,
            size=size,
            damage=damage,
            bonus=bonus,
            pierces=armor_ignored(text),
        )
        if reach:
            weapon = replace(weapon, reach="ranged", range=reach)
        elif pool == "speed":
            weapon = replace(weapon, reach="finesse")
        self._carry(weapon)

    def _armor(self, name: str, fields: object, text: str) -> None:
        rating = self._number(name, "rating", fields, "basic.rating", "armorValue")
        stowed = dig(fields, "active", "armorActive") is False
        if not rating and "shield" in name.lower():
            self._carry(Item(name=name, kind="shield", text=text, stowed=stowed))
        else:
            slows = self._number(name, "Speed cost", fields, "basic.cost", "speedCost")
            self._carry(Item(name=name, kind="armor", text=text, armor=rating, slows=slows, stowed=stowed))

    def _cypher(self, name: str, fields: object, text: str) -> None:
        level = markup.split(dig(fields, "basic.level", "level"))[0]
        self._carry(Item(name=name, kind="cypher", text=text, level=level))

    def _artifact(self, name: str, fields: object, text: str) -> None:
        level, stated = (markup.split(dig(fields, f"basic.{key}", key))[0] for key in ("level", "depletion"))
        stated = _INLINE_ROLL.sub(r"\1", stated)
        try:
            chance = depletion.tidy(stated)
        except Refusal:
            chance = ""
            self._doubts.append(f"The depletion of {name}, {quoted(stated)}, is kept in its text: roll it by hand.")
        if "(" in stated or (stated.strip("-–— ") and not chance):
            text = self._doubts.text(paragraphs(f"Depletion: {stated}", text))
        self._carry(Item(name=name, kind="artifact", text=text, level=level, depletion=chance))

    def _gear(self, name: str, fields: object, text: str) -> None:
        level = markup.split(dig(fields, "basic.level", "level"))[0]
        facts = f"Level {level}" if level else ""
        quantity = self._number(name, "quantity", fields, "basic.quantity", "quantity", default=1)
        uses = None if quantity == 1 else quantity
        self._carry(Item(name=name, text=self._doubts.text(paragraphs(facts, text)), uses=uses))

    def _power_shift(self, name: str, fields: object, text: str) -> None:
        shifts = self._number(name, "shifts", fields, "basic.shifts", "powerShiftValue", default=1)
        self._doubts.append(f"The power shift {name} is text only: it counts where a skill or an attack has it in.")
        self._learn(Ability(name=f"{name[:150]} ({counted(shifts, 'power shift')})", text=text))

    def _lasting_damage(self, name: str, fields: object, text: str) -> None:
        if text:
            self._without_description.append(name)
        amount = self._number(name, "damage", fields, "basic.damage", "lastingDamageAmount")
        pool = cleaned(dig(fields, "basic.pool", "lastingDamagePool"))[:20]
        permanent = ", permanent" if word(fields, "basic.type", "damageType") == "permanent" else ""
        label = f"{name[:80]} ({f'{amount} {pool}'.strip()}{permanent})"
        if effect := " ".join(cleaned(dig(fields, "basic.effect", "lastingDamageEffect")).split()):
            label += f": {shortened(effect, 70)}"
        self.conditions += (Condition(label=label),)
