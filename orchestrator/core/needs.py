"""The order in which things that need each other are built."""

from collections.abc import Callable, Iterable


def needs_first(
    names: Iterable[str],
    needs_of: Callable[[str], Iterable[str]],
    on_cycle: Callable[[list[str]], None] | None = None,
) -> list[str]:
    """The names and all that they need, each after its needs, and otherwise in the given order.

    A need that closes a cycle is passed over, and `on_cycle` gets the cycle, such as [b, a, b].
    """
    placed: dict[str, None] = {}
    for first in names:
        # Not recursive, since a chain of needs may be longer than Python's stack.
        trail = {first: iter(needs_of(first))}
        while trail:
            name = next(reversed(trail))
            needed = next(trail[name], None)
            if needed is None:
                del trail[name]
                placed[name] = None
            elif needed in trail:
                if on_cycle:
                    path = list(trail)
                    on_cycle([name, *path[path.index(needed) :]])
            elif needed not in placed:
                trail[needed] = iter(needs_of(needed))
    return list(placed)
