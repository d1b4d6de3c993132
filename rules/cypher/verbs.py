"""The Cypher game's own actions and kinds of card. The table can be shown without most of them."""

from rules.campaign import zone_names
from rules.core.action import Action
from rules.cypher import finding, foes, zones
from rules.cypher.character import creation, from_library, health
from rules.cypher.rolls import (
    abilities,
    advancement,
    calls,
    checks,
    experience,
    healing,
    helping,
    high_faces,
    intrusions,
    recovery,
    rerolls,
)
from rules.cypher.rolls.attack import Attack
from rules.cypher.rolls.defense import Defend
from rules.cypher.rolls.new_tier import NewTierCard, ProposedAbilityCard
from rules.shared.belongings import ability_uses, active, loot
from rules.shared.cards import CardKind

VERBS: tuple[type[Action], ...] = (
    *(Attack, Defend, checks.Check, health.Damage, health.Heal, foes.AddFoe, foes.Arm),
    *(creation.AddCharacter, creation.Choose, creation.Learn, creation.Forget, creation.Train),
    *(abilities.Use, recovery.Recover, recovery.Rest, recovery.Daily, calls.Call, calls.Attempt),
    *(experience.Award, rerolls.Reroll, intrusions.Intrude, advancement.Advance),
    *(zones.Go, helping.Help, high_faces.GiveEffect, from_library.TakeFromLibrary),
    *(
        finding.FindCypher,
        recovery.ProposeRest,
        ability_uses.SetUses,
        abilities.SetStanding,
        active.Activate,
        zone_names.NameZone,
    ),
)
CARDS: tuple[type[CardKind], ...] = (
    *(checks.InitiativeCard, high_faces.MinorEffectCard, high_faces.MajorEffectCard, high_faces.ComplicationCard),
    *(healing.HealingCard, calls.CallCard, calls.DifficultyCard, recovery.SplitCard),
    *(intrusions.IntrusionCard, NewTierCard, calls.AllyDefenseCard, loot.LootCard),
    *(recovery.RestProposalCard, ProposedAbilityCard),
)
