"""The limits that an operator sets for one version of a game in one currency, in minor units."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from math import lcm

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from cutcard.house.mistakes import Mistakes
from cutcard.house.stamps import stamp_of
from cutcard.house.storage.backends import insert_into
from cutcard.house.storage.schema import limit_sheets
from cutcard.rules.errors import listed, quoted
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import MAIN, Game
from cutcard.rules.limits import MAX_LIMIT_MINOR, MOST_CHIPS, BetLimits, Limits
from cutcard.rules.money import Currency

_Objections = Iterator[tuple[str, str]]  # The field at fault, and why.


@dataclass(frozen=True, slots=True)
class Stakes:
    min: int
    max: int


@dataclass(frozen=True, slots=True)
class LimitSheet:
    bets: dict[str, Stakes]
    table_max: int
    chips: tuple[int, ...]
    cut_card: bool = False  # Without it, the shoe is shuffled after every round.

    def amounts(self) -> Iterator[tuple[str, int, list[str]]]:
        """Each field, its amount, and the bets that it can be staked on."""
        for bet, stakes in self.bets.items():
            yield f"bets.{bet}.min", stakes.min, [bet]
            yield f"bets.{bet}.max", stakes.max, [bet]
        yield "table_max", self.table_max, []
        for place, chip in enumerate(self.chips):
            yield f"chips.{place}", chip, list(self.bets)

    def scaled(self, times: int) -> "LimitSheet":
        """The table's total stops at the largest limit that there can be."""
        largest = max(*self.chips, *(each.max + self.bets[MAIN].min for each in self.bets.values()))
        most = max(MAX_LIMIT_MINOR // largest, 1)
        if not 1 <= times <= most:
            raise Mistakes("bad-limits", {"scale": f"for this game a scale is from 1 to {most:,}"})
        bets = {bet: Stakes(each.min * times, each.max * times) for bet, each in self.bets.items()}
        chips = tuple(chip * times for chip in self.chips)
        return LimitSheet(bets, min(self.table_max * times, MAX_LIMIT_MINOR), chips)

    def is_wider_than(self, other: "LimitSheet") -> bool:
        """Whether it allows anything that the other does not, on the bets that both have."""
        pairs = [(self.bets[bet], other.bets[bet]) for bet in self.bets.keys() & other.bets.keys()]
        return (
            any(own.min < theirs.min or own.max > theirs.max for own, theirs in pairs)
            or self.table_max > other.table_max
            or (self.cut_card and not other.cut_card)
        )

    def in_words(self, game: Game, currency: Currency) -> dict[str, str]:
        words = {}
        for bet, stakes in self.bets.items():
            words[f"{game.bet_name(bet)}, least"] = currency.write(stakes.min)
            words[f"{game.bet_name(bet)}, most"] = currency.write(stakes.max)
        return words | {
            "One player, in all": currency.write(self.table_max),
            "Chips": " · ".join(map(currency.write, self.chips)),
            f"Shuffle in {currency.code}": "at the cut card" if self.cut_card else "every round",
        }


@dataclass(frozen=True, slots=True)
class _Bound(RuleFile):
    written: RuleFile  # With the file's own limits and cut card.


_SHEET = TypeAdapter(LimitSheet)


def sheet_of(game: Game) -> LimitSheet:
    limits = {bet: game.bet_limits(bet) for bet in (MAIN, *game.side_bets)}
    bets = {bet: Stakes(each.min, each.max) for bet, each in limits.items()}
    return LimitSheet(bets, game.limits.table_max, game.limits.chips, game.cut_card > 0)


def store_sheet(db: Connection, sheet: LimitSheet) -> int:
    """Under its hash, so that an id means one sheet for ever, and a worker can remember it."""
    text = _SHEET.dump_json(sheet)
    id = int.from_bytes(sha256(text).digest()[:7])
    adding = insert_into(db, limit_sheets).on_conflict_do_nothing()
    db.execute(adding, {"id": id, "sheet": text.decode()})
    return id


def stored_sheet(db: Connection, id: int) -> LimitSheet:
    return _SHEET.validate_json(db.scalar(select(limit_sheets.c.sheet).filter_by(id=id)) or "")


def bound_by(rules: RuleFile, sheet: LimitSheet) -> RuleFile:
    """The same version of the rules, with this sheet in place of the file's own limits."""
    written = rules.written if isinstance(rules, _Bound) else rules
    limits = {bet: BetLimits(min=each.min, max=each.max) for bet, each in sheet.bets.items()}
    side_bets = {
        id: bet.model_copy(update={"limits": limits[id]})
        for id, bet in written.game.side_bets.items()
    }
    table = Limits(main=limits[MAIN], table_max=sheet.table_max, chips=tuple(sorted(sheet.chips)))
    penetration = written.game.penetration if sheet.cut_card else 0.0
    changes = {"limits": table, "side_bets": side_bets, "penetration": penetration}
    game = written.game.model_copy(update=changes)
    return _Bound(written.name, written.source, game, written.version, written)


def table_stamp(rules: RuleFile) -> str:
    """Of a version with its limits and its shuffle: all that its exposure depends on."""
    return stamp_of(rules.version, sheet_of(rules.game))


def carried_over(sheet: LimitSheet, game: Game) -> LimitSheet:
    """Another version's limits, narrowed to this one's steps. They keep no cut card."""
    main = _in_steps(sheet.bets[MAIN], game.step(MAIN))
    table_max, bets = max(sheet.table_max, main.max), {MAIN: main}
    for bet in game.side_bets:
        stakes = sheet.bets.get(bet) or _beside(main, game, bet, table_max - main.min)
        bets[bet] = _in_steps(stakes, game.step(bet))
    most, step = max(each.max for each in bets.values()), lcm(*map(game.step, bets))
    chips = tuple(chip for chip in sheet.chips if chip % step == 0 and chip <= most)
    return LimitSheet(bets, table_max, chips or (max(main.min - main.min % step, step),))


def _beside(main: Stakes, game: Game, bet: str, room: int) -> Stakes:
    """A new bet stands to the main bet as it does in the file, and so has the currency's scale."""
    own, on_file = game.bet_limits(bet), game.limits.main
    most = min(own.max * main.max // on_file.max, room)
    return Stakes(max(own.min * main.min // on_file.min, 1), most)


def _in_steps(stakes: Stakes, step: int) -> Stakes:
    least, most = stakes.min + -stakes.min % step, stakes.max - stakes.max % step
    nearest = most or step  # For when no stake is left between them.
    return Stakes(least, most) if least <= most else Stakes(nearest, nearest)


def check_sheet(game: Game, currency: Currency, sheet: LimitSheet) -> None:
    """Raises `Mistakes`, by fields such as `bets.main.max`, `table_max` and `chips.0`."""
    # Each check may count on those before it.
    for check in (_missing, _out_of_range, _rounding, _contradictions):
        if found := dict(check(game, currency, sheet)):
            raise Mistakes("bad-limits", found)


def _missing(game: Game, _: Currency, sheet: LimitSheet) -> _Objections:
    offered = [MAIN, *game.side_bets]
    for bet in sheet.bets.keys() - offered:
        yield "bets", f"this game has no bet {quoted(bet)}, only {listed(offered, 'and')}"
    if absent := [bet for bet in offered if bet not in sheet.bets]:
        yield "bets", f"limits are needed for {listed(absent, 'and')} too"
    if not 1 <= len(sheet.chips) <= MOST_CHIPS:
        yield "chips", f"a table has 1 to {MOST_CHIPS} chip sizes"


def _out_of_range(_: Game, currency: Currency, sheet: LimitSheet) -> _Objections:
    for field, amount, _bets in sheet.amounts():
        if not 0 < amount <= MAX_LIMIT_MINOR:
            yield field, f"a limit is from {currency.write(1)} to {currency.write(MAX_LIMIT_MINOR)}"


def _rounding(game: Game, currency: Currency, sheet: LimitSheet) -> _Objections:
    for field, amount, bets in sheet.amounts():
        for bet in bets:
            if amount % (step := game.step(bet)):
                yield (
                    field,
                    f"{currency.write(amount)} on {_name(game, bet)} would need rounding when it "
                    f"is paid; use a multiple of {currency.figure(step)}",
                )


def _contradictions(game: Game, currency: Currency, sheet: LimitSheet) -> _Objections:
    write, main = currency.write, sheet.bets[MAIN]
    for bet, stakes in sheet.bets.items():
        if stakes.min > stakes.max:
            sentence = f"the most for {_name(game, bet)} is below its least, {write(stakes.min)}"
            yield f"bets.{bet}.max", sentence
    for bet, rules in game.after_deal_bets.items():
        times = rules.after_deal and rules.after_deal.max_times_main_bet
        if times and sheet.bets[bet].min > (cap := times * main.max):
            yield f"bets.{bet}.min", f"the main bet caps {rules.name} at {write(cap)}"
    # A side bet needs a main bet under it.
    needs = {bet: each.max + (0 if bet == MAIN else main.min) for bet, each in sheet.bets.items()}
    largest = max(needs, key=needs.__getitem__)
    if needs[largest] > sheet.table_max:
        under = "" if largest == MAIN else " and a main bet under it"
        yield (
            "table_max",
            f"the table's total must hold the most for {_name(game, largest)}{under}, "
            f"which is {write(needs[largest])}",
        )
    most = max(stakes.max for stakes in sheet.bets.values())
    for place, chip in enumerate(sheet.chips):
        if chip in sheet.chips[:place]:
            yield f"chips.{place}", f"the {write(chip)} chip is listed twice"
        elif chip > most:
            sentence = f"a {write(chip)} chip is more than the largest bet, {write(most)}"
            yield f"chips.{place}", sentence


def _name(game: Game, bet: str) -> str:
    return "the main bet" if bet == MAIN else game.bet_name(bet)
