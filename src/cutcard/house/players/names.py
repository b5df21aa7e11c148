"""The name that a player signs in with: kept as they wrote it, and matched however it is typed."""

import re
import unicodedata

from cutcard.house.mistakes import Mistakes

SHORTEST, LONGEST = 2, 32

# Joiners, fillers and variation selectors. Some scripts need them, but they show as nothing.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\ufe00-\ufe0f"
    "\U000e0100-\U000e01ef]"
)
# Phones curl an apostrophe, and a Turkish keyboard pairs I with a dotless i.
_ALIKE = str.maketrans("\u2018\u2019\u02bc\u2010\u2013\u0131", "'''--i")


def key_of(typed: str) -> str:
    """Two names are the same name if their keys are equal."""
    seen = _UNSEEN.sub("", unicodedata.normalize("NFKD", typed))
    folded = unicodedata.normalize("NFKD", seen.casefold()).translate(_ALIKE)
    return " ".join(unicodedata.normalize("NFKC", folded.replace("i\u0307", "i")).split())


def tidied(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(key_of(name)) < SHORTEST or len(name) > LONGEST:
        raise _bad_name(f"a name has {SHORTEST} to {LONGEST} characters")
    if not _UNSEEN.sub("", name).isprintable():
        raise _bad_name("this name has a hidden character in it; type it instead of pasting it")
    if not any(char.isalnum() for char in key_of(name)):
        raise _bad_name("a name needs a letter or a digit")
    return name


def _bad_name(sentence: str) -> Mistakes:
    return Mistakes("bad-name", {"name": sentence})
