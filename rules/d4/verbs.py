"""The d4 game's own actions and kinds of card. The table can be shown without most of them."""

from rules.core.action import Action
from rules.d4 import advancement, calls, camp, checks, combat, creation, foes, health, moves
from rules.shared.belongings import ability_uses, active, loot
from rules.shared.cards import CardKind

VERBS: tuple[type[Action], ...] = (
    *(combat.Attack, checks.Check, health.Damage, health.Heal, foes.AddFoe, creation.AddCharacter),
    *(camp.Use, camp.Watch, camp.Rest, creation.Learn, creation.Forget, health.Reopen, calls.Call),
    *(moves.FoeActs, moves.Help, camp.ProposeRest, ability_uses.SetUses, camp.SetStanding, active.Activate),
)
CARDS: tuple[type[CardKind], ...] = (
    *(checks.InitiativeCard, combat.SetbackCard, combat.CounterCard, calls.CallCard),
    *(health.ZeroHealthCard, health.WakeTimeCard, health.PartyDownCard, camp.RestCard, advancement.LevelUpCard),
    *(advancement.NewAbilityCard, camp.RestProposalCard, loot.LootCard),
)
