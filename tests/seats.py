"""A campaign with a seat for each player, and a clock that the test moves."""

from gmdesk.model.player_gateway import PlayerGateway
from rules.views.seat.occupied import Seat
from rules.views.seat.presses import Open, Pick, Push, Tap
from rules.words import plain


class Player:
    def __init__(self, table, owner):
        self.table, self.owner = table, owner
        self.restart()

    def restart(self):
        gateway = self.table.gateway
        self.seat = Seat(self.owner, gateway.prompt, gateway.send, lambda: self.table.now)
        self.seat.follow(self.table.view)

    @property
    def screen(self):
        return self.seat.screen

    @property
    def labels(self):
        return [button.label for button in self.screen.buttons if not button.off]

    @property
    def main(self):
        return next((button.label for button in self.screen.buttons if button.look == "primary"), None)

    @property
    def news(self):
        return [plain(f"{told.text} {told.detail}") for told in self.table.gateway.own(self.owner).news]

    def value(self, key):
        return next(field.value for field in self.screen.fields if field.key == key)

    def open(self, page, **picks):
        self.seat.press(Open(page))
        self.pick(**picks)
        assert self.screen.page == page

    def pick(self, **picks):
        for key, value in picks.items():
            assert any(field.key == key for field in self.screen.fields), key
            self.seat.press(Pick(key, str(value)))

    def tap(self, name):
        self.seat.press(Tap(self.table.id_of(name)))

    def push(self, label, faces="", after=1.0):
        """Presses the button whose label starts so, some seconds later."""
        self.table.now += after
        place = next(place for place, button in enumerate(self.screen.buttons) if button.label.startswith(label))
        self.seat.press(Push(place, self.screen.terms, faces))


class Seats:
    def __init__(self, campaign):
        self.campaign, self.now, self.players = campaign, 0.0, {}
        self.gateway = PlayerGateway(campaign)
        campaign.listeners.append(lambda change: self.refresh())
        self.refresh()

    def refresh(self):
        self.view = self.gateway.view(sheets=False)
        for player in self.players.values():
            player.seat.follow(self.view)

    def id_of(self, name):
        return next(one.id for one in self.view.combatants if one.name == name)

    def __getitem__(self, name):
        """The shared screen is called None."""
        if name not in self.players:
            self.players[name] = Player(self, name and self.id_of(name))
        return self.players[name]

    def run(self, *lines):
        for line in lines:
            self.campaign.run(line)

    def named(self, name):
        return next(one for one in self.campaign.table.combatants.values() if one.name == name)
