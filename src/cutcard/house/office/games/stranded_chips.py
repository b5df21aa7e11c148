"""The Golden Chips that a change to a table would leave it unable to take."""

import json
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Text, cast, func, select

from cutcard.house.money.chip_tables import chip_refusal, usable_in
from cutcard.house.money.golden_chips import unspent
from cutcard.house.office.audit_log import Change
from cutcard.house.office.transaction import Transaction
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.schema import chip_grants
from cutcard.rules.game import Game
from cutcard.rules.money import Currency


@dataclass(frozen=True, slots=True)
class Stranded:
    currency: Currency
    by_value: dict[int, int]
    with_no_table: int  # The others are still good for another game.

    @property
    def count(self) -> int:
        return sum(self.by_value.values())

    @property
    def in_words(self) -> str:
        write = self.currency.write
        return ", ".join(f"{count:,} × {write(value)}" for value, count in self.by_value.items())

    @property
    def stamp(self) -> str:
        """Without the counts, which fall as players stake their chips."""
        return stamp_of(list(self.by_value))


def stranded_by(tx: Transaction, game_id: str, code: str, after: Game | None) -> Stranded | None:
    """If `after` took the place of what is in production. None for it is a withdrawal."""
    tables, by_value, with_no_table = tx.catalogue.released(tx.db, code), Counter[int](), 0
    alike = chip_grants.c.value_minor, cast(chip_grants.c.games, Text)
    held = select(*alike, func.sum(chip_grants.c.held)).filter_by(currency=code).where(unspent())
    for value, games, count in tx.db.execute(held.group_by(*alike).order_by(*alike)):
        usable = usable_in(tables, json.loads(games), value)
        if game_id in usable and (after is None or chip_refusal(after, value)):
            by_value[value] += count
            with_no_table += count if usable == [game_id] else 0
    currency = tx.currency(code)
    return Stranded(currency, dict(by_value), with_no_table) if by_value else None


def for_the_log(stranded: Stranded | None) -> list[Change]:
    return [Change("Golden Chips stranded", None, stranded.in_words)] if stranded else []
