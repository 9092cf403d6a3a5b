"""How often each caller may ask."""

from collections.abc import Hashable


class Allowance:
    """A token bucket for each caller: `burst` requests at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._step = 1 / per_second
        self._credit = (burst - 1) * self._step
        self._full_at: dict[Hashable, float] = {}

    def is_spent(self, caller: Hashable, now: float) -> bool:
        return self._full_at.get(caller, now) - now > self._credit

    def spend(self, caller: Hashable, now: float) -> bool:
        """Whether the caller had a request left."""
        if self.is_spent(caller, now):
            return False
        self._full_at[caller] = max(self._full_at.get(caller, now), now) + self._step
        return True
