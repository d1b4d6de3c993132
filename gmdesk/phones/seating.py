"""Which phone has which character. A phone is known by its `device`, a secret that it made for itself."""

from gmdesk.phones.pairing import Pairing

LOCKED = "The GM has locked the phones."
NO_SUCH_CHARACTER = "That character is not at the table."


class Seating:
    """A seat is a character's id together with its name, as an undo frees an id for somebody else."""

    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self.party: dict[int, str] = {}
        self.asking: dict[int, str] = {}
        """For a seat that is taken, the device that has asked the GM for it."""
        self._notices: dict[str, str] = {}

    def follow(self, party: dict[int, str]) -> None:
        """A seat goes along with a rename that is seen, and waits for a character who has been removed."""
        names = self._pairing.names
        for device, who in self._pairing.seats.items():
            if who in party and names.get(device) in (None, self.party.get(who)):
                names[device] = party[who]
        self.party = party
        self.asking = {who: device for who, device in self.asking.items() if who in self.taken()}

    def seat_of(self, device: str) -> int | None:
        who = self._pairing.seats.get(device)
        return who if who in self.party and self.party[who] == self._pairing.names.get(device) else None

    def taken(self) -> list[int]:
        return sorted(filter(None, map(self.seat_of, self._pairing.seats)))

    def notice(self, device: str) -> str:
        """Why it has no seat."""
        if self.seat_of(device):
            return ""
        if asked := next((who for who, asker in self.asking.items() if asker == device), None):
            return f"You have asked for {self.party[asked]}’s seat. The GM can accept it."
        if device not in self._notices and (name := self._pairing.names.get(device)):
            return f"{name} is no longer at the table. If the GM undoes that, the seat is yours again."
        return self._notices.get(device, "")

    def sit(self, device: str, who: int) -> None:
        """For a seat that is taken, it asks the GM."""
        self.forget_asking(device)
        if who not in self.party:
            self._notices[device] = NO_SUCH_CHARACTER
        elif who in self.taken() and self.seat_of(device) != who:
            if self.asking.setdefault(who, device) != device:
                self._notices[device] = "Another phone is already asking for that seat."
        elif self._pairing.locked:
            self._notices[device] = LOCKED
        else:
            self._give(who, device)

    def _give(self, who: int, device: str) -> None:
        self._vacate(who, f"The GM has given {self.party[who]}’s seat to another phone.")
        self._pairing.seats[device], self._pairing.names[device] = who, self.party[who]
        self._notices.pop(device, None)

    def accept(self, who: int) -> None:
        if device := self.asking.pop(who, None):
            self._give(who, device)

    def refuse(self, who: int) -> None:
        if device := self.asking.pop(who, None):
            self._notices[device] = f"The GM has left {self.party[who]}’s seat with the phone that has it."

    def free(self, who: int) -> None:
        if who in self.party:
            self._vacate(who, f"The GM has freed {self.party[who]}’s seat. Pick who you play.")

    def leave(self, device: str) -> None:
        if not self._pairing.locked and (who := self.seat_of(device)):
            self._vacate(who, "")

    def _vacate(self, who: int, why: str) -> None:
        self.asking.pop(who, None)
        for device in [device for device, seated in self._pairing.seats.items() if seated == who]:
            if self.seat_of(device):
                self._notices[device] = why
            del self._pairing.seats[device]
            self._pairing.names.pop(device, None)

    def forget_asking(self, device: str) -> None:
        self.asking = {who: asker for who, asker in self.asking.items() if asker != device}
