"""The items of a Foundry VTT character as skills, abilities, weapons, armor and gear."""

import re
from typing import Any

from msgspec.structs import replace

from gmdesk.importing import markup
from gmdesk.importing.findings import EntryWarnings, cleaned, paragraphs, quoted
from rules.campaign import bestiary
from rules.core.effects import Effect
from rules.core.table import Condition, Item, Size
from rules.cypher.catalogue import POOLS, Ability, Pool, Strike
from rules.cypher.character.skills import STEP, skill_id
from rules.cypher.records import Training
from rules.refusal import Refusal
from rules.shared import items
from rules.words import counted, dotted, folded, slug

_TRAINING: dict[str, Training] = {"trained": "trained", "specialized": "specialized", "inability": "struggles"}
_SKILL_STEPS = {"trained": 1, "specialized": 2, "inability": -1}
_SIZES: tuple[Size, ...] = ("light", "medium", "heavy")


def dig(value: object, *paths: str) -> Any:
    """The first of these dotted paths that leads to something."""
    for path in paths:
        found = value
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        if found is not None:
            return found
    return None


def _word(fields: object, *paths: str) -> str:
    return cleaned(dig(fields, *paths)).lower()


def _pool(word: str) -> Pool | None:
    return next((pool for pool in POOLS if pool == word), None)


class Belongings:
    def __init__(self, held: list[dict[str, Any]], warnings: EntryWarnings) -> None:
        self.skills: dict[str, Training] = {}
        self.abilities: dict[str, Ability] = {}
        self.items: tuple[Item, ...] = ()
        self.conditions: tuple[Condition, ...] = ()
        self.secrets: list[str] = []
        self._doubts = warnings
        self._practiced: list[str] = []
        self._without_description: list[str] = []
        """Those whose description has no place on a sheet."""
        left_out: dict[str, list[str]] = {}
        # An attack joins the ability of its name, so those come last.
        for item in sorted(held, key=lambda item: item.get("type") == "attack"):
            try:
                self._take(slug(cleaned(item.get("type"))), item)
            except Refusal as cause:
                left_out.setdefault(str(cause).rstrip("."), []).append(cleaned(item.get("name"))[:60] or "an item")
        warnings += [f"Left out ({cause}): {'; '.join(names)}." for cause, names in left_out.items()]
        if self._without_description:
            warnings.append(f"Kept without their descriptions: {'; '.join(self._without_description)}.")

    def asides(self) -> list[str]:
        return [f"Practiced: {'; '.join(self._practiced)}"] if self._practiced else []

    def match_armor(self, total: object) -> None:
        worn = sum(item.armor for item in self.items if item.kind == "armor" and item.in_use)
        stated = self._doubts.optional(total, "Armor", worn)
        if stated > worn:
            self._carry(Item(name="Other armor", kind="armor", armor=stated - worn, slows=0))
        if stated != worn:
            self._doubts.append(f"Its armor is {stated}, but its items give {worn}: {max(stated, worn)} is used.")

    def _take(self, kind: str, item: dict[str, Any]) -> None:
        fields = dig(item, "system", "data")
        if dig(fields, "archived"):
            raise Refusal("archived in Foundry")
        if kind.startswith("teen") or _word(fields, "settings.general.unmaskedForm") == "teen":
            raise Refusal("of the teen form")
        readers = {
            "skill": self._skill,
            "ability": self._ability,
            "attack": self._attack,
            "armor": self._armor,
            "cypher": self._cypher,
            "power-shift": self._power_shift,
            "lasting-damage": self._lasting_damage,
            **dict.fromkeys(("equipment", "ammo", "artifact", "oddity", "material"), self._gear),
        }
        if kind not in readers:
            raise Refusal(f"gmdesk has no items of the type {quoted(kind)}")
        name, (text, secret) = self._doubts.name(item.get("name")), markup.split(dig(fields, "description"))
        carried = len(self.items)
        if secret:
            self.secrets.append(f"{name}: {secret}")
        remark = markup.split(dig(fields, "basic.notes", "notes"))[0]
        readers[kind](name, fields, self._doubts.text(paragraphs(remark, text), f"The text of {name}"))
        if dig(fields, "basic.identified", "identified") is False and len(self.items) > carried:
            self.items = (*self.items[:-1], replace(self.items[-1], unidentified=True))

    def _number(self, name: str, what: str, fields: object, *paths: str, default: int = 0) -> int:
        return self._doubts.optional(dig(fields, *paths), f"The {what} of {name}", default)

    def _carry(self, item: Item) -> None:
        self.items += (items.named_apart(self.items, item),)

    def _learn(self, ability: Ability) -> None:
        if self.abilities.get(folded(ability.name)) != ability:
            name = bestiary.apart(ability.name, self.abilities)
            self.abilities[folded(name)] = replace(ability, name=name)

    def _skill(self, name: str, fields: object, text: str) -> None:
        if text:
            self._without_description.append(name)
        skill, rating = skill_id(name), _word(fields, "basic.rating", "skillLevel")
        if rating in _TRAINING:
            twice = self.skills.get(skill) in ("trained", "specialized") and rating == "trained"
            self.skills[skill] = "specialized" if twice else _TRAINING[rating]
        else:
            self._practiced.append(name)
        roll = dig(fields, "settings.rollButton", "rollButton")
        steps = self._number(name, "steps", roll, "additionalSteps")
        steps *= -1 if _word(roll, "stepModifier") == "hindered" else 1
        steps += self._number(name, "assets", roll, "assets")
        # The rules here ease light weapons and shields by themselves.
        if steps and skill != "light-weapons" and "shield" not in skill:
            description = f"{'Eased' if steps > 0 else 'Hindered'} by {counted(abs(steps), 'step')}."
            effect = Effect(kind="bonus", amount=STEP * steps, when=(skill,))
            self._learn(Ability(name=name, text=description, effects=(effect,)))

    def _ability(self, name: str, fields: object, text: str) -> None:
        price = cleaned(dig(fields, "basic.cost", "costPoints"))
        cost = self._doubts.optional(price.removesuffix("+"), f"The cost of {name}")
        named = _word(fields, "basic.pool", "costPool")
        pool = _pool(named)
        if cost and not pool:
            text = paragraphs(f"Costs {price} {'points' if named in ('', 'pool') else named}.", text)
            self._doubts.append(f"{name} costs {price} from no pool that gmdesk has: pay it by hand.")
        scales = bool(pool) and price.endswith("+")
        self._learn(Ability(name=name, text=text, cost=cost if pool else 0, pool=pool, scales=scales))

    def _attack(self, name: str, fields: object, text: str) -> None:
        kind, reach = _word(fields, "basic.type", "attackType"), cleaned(dig(fields, "basic.range", "range"))
        ranged = bool(re.search(r"short|long|\d", reach.lower()))
        damage = self._number(name, "damage", fields, "basic.damage", "damage")
        eased = self._number(name, "steps", fields, "basic.steps", "modifiedBy")
        eased *= -1 if _word(fields, "basic.modifier", "modified") == "hindered" else 1
        steps = eased + _SKILL_STEPS.get(_word(fields, "basic.skillRating", "skillRating"), 0)
        roll = dig(fields, "settings.rollButton", "rollButton")
        cost, pool = self._number(name, "cost", roll, "additionalCost"), _pool(_word(roll, "pool"))
        description = paragraphs(reach, text)
        if "special" in kind or (cost and pool):
            piercing = damage if "ignores armor" in text.lower() else None
            strike = Strike(reach="ranged" if ranged else "melee", pool=pool, damage=damage, piercing=piercing)
            own = self.abilities.get(folded(name))
            if not own or own.attack:
                own = Ability(name=name, text=description, cost=cost if pool else 0, pool=pool if cost else None)
            else:
                del self.abilities[folded(name)]
                if text not in own.text:
                    self._without_description.append(f"the attack {name}")
            bonus = (Effect(kind="bonus", amount=STEP * steps, when=(skill_id(name),)),) if steps else ()
            self._learn(replace(own, attack=strike, skills=(skill_id(name),), effects=bonus))
            return
        size: Size = next((one for one in _SIZES if one in kind), "medium")
        # Foundry stores a light weapon's easing as a step, and the rules here add it by themselves.
        bonus_steps = steps - (size == "light" and eased > 0)
        weapon = Item(name=name, kind="weapon", text=description, size=size, damage=damage, bonus=STEP * bonus_steps)
        if ranged:
            weapon = replace(weapon, reach="ranged")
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

    def _gear(self, name: str, fields: object, text: str) -> None:
        level, depletion = (markup.split(dig(fields, f"basic.{key}", key))[0] for key in ("level", "depletion"))
        facts = dotted(f"Level {level}" if level else "", f"depletion {depletion}" if depletion else "")
        quantity = self._number(name, "quantity", fields, "basic.quantity", "quantity", default=1)
        uses = None if quantity == 1 else quantity
        self._carry(Item(name=name, text=self._doubts.text(paragraphs(facts, text)), uses=uses))

    def _power_shift(self, name: str, fields: object, text: str) -> None:
        shifts = self._number(name, "shifts", fields, "basic.shifts", "powerShiftValue", default=1)
        self._learn(Ability(name=f"{name[:150]} ({counted(shifts, 'power shift')})", text=text))

    def _lasting_damage(self, name: str, fields: object, text: str) -> None:
        if text:
            self._without_description.append(name)
        amount = self._number(name, "damage", fields, "basic.damage", "lastingDamageAmount")
        pool = cleaned(dig(fields, "basic.pool", "lastingDamagePool"))[:20]
        self.conditions += (Condition(label=f"{name[:150]} ({amount} {pool})".replace(" )", ")")),)
