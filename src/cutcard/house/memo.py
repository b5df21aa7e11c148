"""What a worker remembers to save work. Nothing is lost when it forgets."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Memo(Generic[_Key, _Value]):
    """For values that never change and follow from their key alone. The oldest goes first."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values: OrderedDict[_Key, _Value] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: _Key) -> _Value | None:
        return self._values.get(key)

    def take(self, key: _Key) -> _Value | None:
        with self._lock:
            return self._values.pop(key, None)

    def keep(self, key: _Key, value: _Value) -> _Value:
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._most:
                self._values.popitem(last=False)
        return value
