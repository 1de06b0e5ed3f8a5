"""Nodes as the keys of a table.

Named tuples are equal when their fields are, whatever their classes. So two phases of a game, or
two games, would share an entry if a table were keyed by the nodes themselves.
"""

from collections.abc import Hashable, Iterator, MutableMapping
from typing import Any, TypeVar

Value = TypeVar("Value")


def key_of(node: Any) -> Hashable:
    """Equal for two nodes only if they are the same position."""
    return (type(node), node) if isinstance(node, tuple) else node


def node_of(key: Any) -> Any:
    return key[1] if isinstance(key, tuple) else key


def is_same(node: Any, other: Any) -> bool:
    return key_of(node) == key_of(other)


class ByNode(MutableMapping[Any, Value]):
    """A dict whose keys are nodes."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Value] = {}

    def __getitem__(self, node: Any) -> Value:
        return self._values[key_of(node)]

    def __setitem__(self, node: Any, value: Value) -> None:
        self._values[key_of(node)] = value

    def __delitem__(self, node: Any) -> None:
        del self._values[key_of(node)]

    def get(self, node: Any, default: Any = None) -> Any:
        return self._values.get(key_of(node), default)  # Far quicker than catching a KeyError.

    def __iter__(self) -> Iterator[Any]:
        return map(node_of, self._values)

    def __len__(self) -> int:
        return len(self._values)
