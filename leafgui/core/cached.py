"""A cached property for values that many threads work out side by side."""

from functools import cached_property as _cached_property
from typing import Any, Self, TypeVar, overload

T = TypeVar("T")


class cached_property(_cached_property[T]):  # noqa: N801
    """Python 3.11's own holds one lock for all instances, so workers would queue for it."""

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> T: ...
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | T:
        if instance is None:
            return self
        value: T = vars(instance).setdefault(self.func.__name__, self.func(instance))
        return value
