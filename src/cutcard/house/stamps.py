"""Stamps: how a change names the state that it was made against, and a result its inputs.

Whatever shows some state gives its stamp, and a change sends that back. The office and the account
panels refuse a change whose stamp has moved on; the lab marks a result whose stamp has.
"""

from hashlib import sha256

from pydantic_core import to_json

from cutcard.rules.errors import Refusal


def stamp_of(*state: object) -> str:
    """Of dataclasses, models and plain values. Order counts, so sort whatever has none."""
    return sha256(to_json(state)).hexdigest()[:20]


def check_stamp(seen: str | None, current: str, what: str) -> None:
    """Call it in the transaction of the change. A program may send no stamp, and is not held."""
    if seen is not None and seen != current:
        sentence = f"{what} changed after you last looked, so this was not done; look again"
        raise Refusal("out-of-date", sentence)
