"""Players' requests, put together by name."""

from rules.views.players import Request


def public_id(campaign, name):
    return next((one.public_id for one in campaign.table.combatants.values() if one.name == name), 0)


def request(campaign, who, card=None, **fields):
    """`card` is a place among all the cards that wait, the GM's too."""
    if card is not None and 0 <= card < len(campaign.table.cards):
        card = campaign.table.cards[card].public_id
    return Request(who=public_id(campaign, who), card=card, **fields)
