"""The default limits that a game arrives with, in minor units."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from cutcard.rules.section import Mistake, Section, whole

# With the longest odds and multipliers allowed, a payout still fits a 64-bit ledger many times.
MAX_LIMIT_MINOR = 1_000_000_000
MOST_CHIPS = 7

Amount = Annotated[int, whole(1, MAX_LIMIT_MINOR, ", in minor units (100 is 1.00)")]


class BetLimits(Section):
    min: Amount
    max: Amount

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.min > self.max:
            raise Mistake(("max",), f"{self.max} is below the min; use at least {self.min}")
        return self


BetLimitsKey = Annotated[BetLimits, Field(description="a range such as { min = 100, max = 5000 }")]


class Limits(Section):
    main: BetLimitsKey = BetLimits(min=100, max=50_000)
    table_max: Amount = 300_000
    chips: Annotated[
        tuple[Amount, ...],
        Field(
            min_length=1,
            max_length=MOST_CHIPS,
            description=f"1 to {MOST_CHIPS} chip sizes in minor units, such as [100, 500, 2500]",
        ),
    ] = (100, 500, 2_500, 10_000, 50_000)

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.table_max < self.main.max:
            raise Mistake(
                ("table_max",),
                f"{self.table_max} is below the largest main bet; use at least {self.main.max}",
            )
        if list(self.chips) != sorted(set(self.chips)):
            raise Mistake(("chips",), f"list each size once, rising: {sorted(set(self.chips))}")
        return self
