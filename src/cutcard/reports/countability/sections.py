"""A study's figures as tables of text."""

from collections.abc import Iterator

from cutcard.reports.countability import phrases
from cutcard.reports.simulation.sections import RAREST_COUNT
from cutcard.reports.text import NO_FIGURE, Section, TextTable, percent_with_error, with_error
from cutcard.studies.countability.findings import Countability, Depth, Takings
from cutcard.studies.countability.tags import card_groups

_TAKINGS = ("Share of rounds bet", "Player's edge", "Win per 100 rounds")
_CHOSEN = "Each trigger was chosen on other shoes than those that score it."
_VALUED = (
    "The figures are from the exact worth of each shoe. As a check, “Actual win” is what the "
    "rounds played won, luck and all."
)
_COUNTS_SHOWN = 6  # On each side of the trigger.


def extent(found: Countability) -> str:
    played = any(depth.by_count for depth in found.depths)
    return f"{found.rounds:,} rounds at each penetration, " * played + f"seed {found.seed}"


def sections(found: Countability) -> Iterator[Section]:
    if found.count:
        yield _effects(found)
    if found.by_upcard:
        yield _by_upcard(found)
    if any(depth.by_count for depth in found.depths):
        yield _counter(found)
    if len(found.as_dealt.by_count) > 1:
        yield _by_count(found.as_dealt)
    if found.as_dealt.perfect:
        yield _perfect(found)


def _effects(found: Countability) -> Section:
    effects, tags = found.counted, (found.count and found.count.tags) or ()
    rows = [
        (name, _effect(effects.removal[place], 4), phrases.signed(tags[place]))
        for name, place in card_groups([effects.removal, tags], found.game).items()
    ]
    notes = [
        f"From a fresh shoe the player's edge is {effects.ev:+.4%}.",
        "An effect is what that gains, in points, when one such card has gone. These are exact.",
    ]
    if found.correlation is not None:
        notes.append(f"The tags have a correlation of {found.correlation:.3f} with the effects.")
    if found.game.multipliers and not found.as_dealt.perfect:
        notes.append("All this is for a player who does not play for the multiplier cards.")
    title = f"Effects of removal{phrases.against(found)}"
    return Section("effects", title, [TextTable(("Card", "Effect", "Tag"), rows)], notes)


def _effect(gain: float, decimals: int) -> str:
    return f"{100 * gain:+z.{decimals}f}"


def _by_upcard(found: Countability) -> Section:
    by_upcard, perfect = found.by_upcard, found.as_dealt.perfect_by_upcard
    columns = by_upcard.values()
    groups = card_groups([each.removal for each in columns], found.game).items()
    effects = [
        (name, *(_effect(each.removal[place], 2) for each in columns)) for name, place in groups
    ]
    tags = [
        (name, *(phrases.signed(each.tags[place]) if each.tags else NO_FIGURE for each in columns))
        for name, place in groups
    ]
    totals = [
        (
            name,
            f"{each.ev:+.2%}",
            NO_FIGURE if each.correlation is None else f"{each.correlation:.3f}",
            with_error(perfect[name].win, 3),
        )
        for name, each in by_upcard.items()
    ]
    tables = [
        TextTable(("Effect", *by_upcard), effects),
        TextTable(("Tag", *by_upcard), tags),
        TextTable(("Up-card", "Player's edge", "Correlation", "Most won"), totals),
    ]
    note = (
        "Under each up-card are its effects of removal, in points, and then tags for it alone. "
        "“Most won” is what knowing every card left wins per 100 rounds against it, as the game is "
        "dealt."
    )
    return Section("by-upcard", "By up-card", tables, [note])


def _counter(found: Countability) -> Section:
    rows = [
        (
            _dealt(found, depth),
            "never" if depth.trigger is None else phrases.signed(depth.trigger),
            *_takings(depth.counter),
            *[with_error(depth.played.win, 3)] * found.is_valued,
        )
        for depth in found.depths
    ]
    notes = [
        "One unit is bet from the trigger up, and nothing below it. Wins are in units.",
        *phrases.counting(found),
        *[_CHOSEN] * (not found.is_own_trigger),
        *[_VALUED] * found.is_valued,
        "A figure after ± is one standard error. * marks the game as it is dealt.",
    ]
    table = TextTable(("Shoe dealt", "Trigger", *_TAKINGS, *["Actual win"] * found.is_valued), rows)
    return Section("counter", "What the count wins", [table], notes)


def _by_count(depth: Depth) -> Section:
    common = {
        count: takings
        for count, takings in depth.by_count.items()
        if (takings.made.value or 0) >= RAREST_COUNT
    }
    middle = max(common, default=0) if depth.trigger is None else depth.trigger
    nearest = sorted(common, key=lambda count: abs(count - middle))[: 2 * _COUNTS_SHOWN + 1]
    rows = [(phrases.signed(count), *_takings(common[count])[:2]) for count in sorted(nearest)]
    title = f"The edge at each count, with {phrases.share(depth.penetration)} dealt"
    return Section(
        "by-count", title, [TextTable(("Count", "Share of rounds", "Player's edge"), rows)]
    )


def _perfect(found: Countability) -> Section:
    rows = [
        (
            _dealt(found, depth),
            *_takings(depth.perfect),
            NO_FIGURE if depth.efficiency is None else f"{depth.efficiency:.0%}",
        )
        for depth in found.depths
        if depth.perfect
    ]
    notes = ["For a player who knows the rank and suit of every card left, as a computer would."]
    if found.by_upcard:
        dealers = "dealer's two" if found.game.dealer_cards_face_up else "up-card"
        notes.append(
            f"Of this round's cards, that player goes by the seat's first two and the {dealers}."
        )
    table = TextTable(("Shoe dealt", *_TAKINGS, "Share that the count wins"), rows)
    return Section("perfect", "What perfect knowledge wins", [table], notes)


def _dealt(found: Countability, depth: Depth) -> str:
    return phrases.share(depth.penetration) + " *" * (depth is found.as_dealt)


def _takings(takings: Takings) -> tuple[str, ...]:
    made, ev, win = takings
    return percent_with_error(made, 2), percent_with_error(ev, 2), with_error(win, 3)
