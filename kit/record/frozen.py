"""`Frozen`: the base of a dataclass that cannot be changed, and is quick to define."""

from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """`class Name(Frozen)` works as `@dataclass(frozen=True)` does.

    That decorator compiles six methods for each class, which makes `import kit` slow. The
    subclasses of `Frozen` share the methods below.

    With `class Name(Frozen, eq=False)`, an instance is equal only to itself.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    __match_args__: ClassVar[tuple[str, ...]]  # The fields that can be given by position.

    def __init_subclass__(cls, *, eq: bool = True) -> None:
        dataclass(cls, init=False, eq=False, repr=False)
        if not eq:
            cls.__eq__, cls.__hash__ = object.__eq__, object.__hash__  # type: ignore[method-assign]

    def __init__(self, *values: Any, **named: Any) -> None:
        known = self.__dataclass_fields__
        given = dict(zip(self.__match_args__, values, strict=False), **named)
        if len(given) < len(values) + len(named) or not given.keys() <= known.keys():
            raise TypeError(f"{type(self).__name__} takes only {list(known)}, each at most once.")
        for name, each in known.items():
            object.__setattr__(self, name, given[name] if name in given else self._default(each))

    def _default(self, missing: Field[Any]) -> Any:
        if missing.default is not MISSING:
            return missing.default
        if missing.default_factory is not MISSING:
            return missing.default_factory()
        raise TypeError(f"{type(self).__name__} needs a value for {missing.name!r}.")

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")

    def _compared(self) -> tuple[Any, ...]:
        return tuple(getattr(self, each.name) for each in fields(self) if each.compare)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return self._compared() == other._compared()

    def __hash__(self) -> int:
        return hash(self._compared())

    def __repr__(self) -> str:
        shown = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
        return f"{type(self).__name__}({', '.join(shown)})"
