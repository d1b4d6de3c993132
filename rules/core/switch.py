"""A house rule that the GM may change."""

from msgspec import Struct


class Switch(Struct, frozen=True):
    title: str
    values: dict[str, str]
    """Each value with its meaning in plain words; the first is the default."""

    @property
    def default(self) -> str:
        return next(iter(self.values))
