"""Tasks for the pool's processes."""

import os
import time

from cutcard.rules.errors import RuleError


def pid(*_):
    print("a stray print")
    return os.getpid()


def until_there(path, work):
    while not path.exists():
        work.tell("Waiting for a file", 1, 2)
        time.sleep(0.01)
    return os.getpid()


def refuse(*_):
    raise RuleError("that will not do")


def fail(*_):
    raise KeyError("a bug")


def endless(*_):
    time.sleep(600)
