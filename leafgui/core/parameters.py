"""Settings with their ranges, from which forms and command-line options are made."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from leafgui import LeafguiError

Value: TypeAlias = float | str | None


@dataclass(frozen=True)
class Number:
    """A number in a range. A whole `step` makes it an integer; None means "work it out"."""

    key: str
    title: str
    value: float | None
    low: float
    high: float
    step: float = 1
    help: str = ""

    def set_to(self, value: Value) -> "Number":
        if value is None:
            return self
        try:
            number = float(value)
        except ValueError:
            raise LeafguiError(f"{self.key} must be a number, not {value!r}.") from None
        if not self.low <= number <= self.high:
            raise LeafguiError(f"{self.key} must be from {self.low:g} to {self.high:g}.")
        return replace(self, value=round(number) if isinstance(self.step, int) else number)


@dataclass(frozen=True)
class Choice:
    """One of a few options, given as (key, title) pairs."""

    key: str
    title: str
    value: str
    options: tuple[tuple[str, str], ...]
    help: str = ""

    def set_to(self, value: Value) -> "Choice":
        keys = [key for key, _ in self.options]
        if value not in keys:
            raise LeafguiError(f"{self.key} must be one of: {', '.join(keys)}.")
        return replace(self, value=str(value))


Parameter: TypeAlias = Number | Choice


def values_of(parameters: Iterable[Parameter]) -> dict[str, Value]:
    return {parameter.key: parameter.value for parameter in parameters}


def with_values(
    parameters: Iterable[Parameter], values: Mapping[str, Value]
) -> tuple[Parameter, ...]:
    """The parameters, with those that `values` names set and checked."""
    return tuple(p.set_to(values[p.key]) if p.key in values else p for p in parameters)
