"""Slows the guessing of passwords. The count is in the database, so every worker shares it."""

from datetime import timedelta
from math import ceil

from sqlalchemy import Connection, delete, insert, select

from cutcard.house.schema import now, sign_in_attempts
from cutcard.house.tokens import hashed
from cutcard.rules.errors import Refusal

# Attempts, names, passwords and sessions all change in this one queue.
QUEUE = "sign-ins"
WINDOW = timedelta(minutes=15)
# The tightest limit takes the address too, so one stranger cannot lock anyone out.
MOST_FAILURES = {("name_sha256", "address"): 5, ("address",): 20, ("name_sha256",): 50}


class Throttled(Refusal):
    def __init__(self, wait: timedelta) -> None:
        self.wait_s = ceil(wait.total_seconds())
        sentence = f"too many sign-ins have failed; try again in {ceil(self.wait_s / 60)} min"
        super().__init__("too-many-attempts", sentence)


def count_attempt(db: Connection, name: str, address: str) -> None:
    """Before the password is checked, so that guesses sent together are all counted."""
    made_at, attempt = sign_in_attempts.c.created_at, _attempt(name, address)
    db.execute(delete(sign_in_attempts).where(made_at <= now() - WINDOW))
    for columns, most in MOST_FAILURES.items():
        alike = select(made_at).filter_by(**{column: attempt[column] for column in columns})
        if oldest := db.scalar(alike.order_by(made_at.desc()).offset(most - 1).limit(1)):
            raise Throttled(oldest + WINDOW - now())
    db.execute(insert(sign_in_attempts), attempt)


def forgive(db: Connection, name: str, address: str) -> None:
    db.execute(delete(sign_in_attempts).filter_by(**_attempt(name, address)))


def _attempt(name: str, address: str) -> dict[str, object]:
    return {"name_sha256": hashed(name), "address": address}
