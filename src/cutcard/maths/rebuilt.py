"""Large tables travel to another process as the recipe that makes them."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from typing import Any

_building = Lock()  # So that a worker's threads share one copy.


def as_recipe(make: Callable[[], object]) -> tuple[Any, ...]:
    """For `__reduce__`. Each process that is sent the same recipe makes it once."""
    return _rebuilt, (pickle.dumps(make),)


def _rebuilt(recipe: bytes) -> object:
    with _building:
        return _made(recipe)


@lru_cache(maxsize=4)
def _made(recipe: bytes) -> object:
    return pickle.loads(recipe)()
