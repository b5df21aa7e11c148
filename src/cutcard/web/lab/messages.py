"""What passes between the server and a process of the lab."""

from dataclasses import dataclass
from typing import Any

Answer = dict[str, Any]  # JSON, for the page.


@dataclass(frozen=True, slots=True)
class Task:
    name: str  # `module:function`. It is called with the argument and a `Work`.
    argument: object = None


@dataclass(frozen=True, slots=True)
class Started:
    pass


@dataclass(frozen=True, slots=True)
class Progress:
    what: str
    done: int = 0
    total: int = 0


@dataclass(frozen=True, slots=True)
class Done:
    answer: Answer


@dataclass(frozen=True, slots=True)
class Refused:
    code: str
    sentence: str


Message = Started | Progress | Done | Refused
