"""Actions by name, as `Play.act` and a table's `act` take them, and as a bot answers."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, get_args

from pulje._base.errors import IllegalAction, short_repr, type_name
from pulje._play.engine.terms import ActionName

Answer: TypeAlias = Literal[ActionName, "show"] | tuple[Any, ...] | list[Any]
ARGUMENT_COUNTS = {name: int(name in ("raise_to", "discard", "run")) for name in get_args(ActionName)}
ARGUMENT_COUNTS["show"] = 1


def read_action(
    action: object, arguments: tuple[Any, ...], counts: Mapping[str, int] = ARGUMENT_COUNTS
) -> tuple[str, tuple[Any, ...]]:
    """The name of a `Play`'s method, and its arguments. They may come as one, as in ("raise_to", 30)."""
    if not isinstance(action, str):
        if not isinstance(action, tuple | list) or not action or not isinstance(action[0], str):
            raise TypeError(f"action must be a string, not {type_name(action)}")
        return read_action(action[0], (*action[1:], *arguments), counts)
    if action not in counts:
        fault = f"unknown action {short_repr(action)}; choose from {', '.join(counts)}"
        raise IllegalAction(fault, code="unknown-action")
    if len(arguments) != counts[action]:
        wanted = "one argument" if counts[action] else "no argument"
        raise TypeError(f"{action} takes {wanted}, got {len(arguments)}")
    return action, arguments
