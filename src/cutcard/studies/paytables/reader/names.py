"""Tells which line of a bet a label means: forgiving of how it is written, but never guessing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from cutcard.rules.errors import listed, quoted
from cutcard.rules.odds_notation import folded
from cutcard.rules.side_bets import Line, SideBet
from cutcard.studies.paytables.reader.descriptions import descriptions_of, lines_described
from cutcard.studies.paytables.reader.headings import names_the_rest, without_basis
from cutcard.studies.paytables.reader.words import telling, words_of

LONGEST_LABEL = 120

_RUN = re.compile(r"\b(\d\d?) ?(-|to|or|and|&|/) ?(\d\d?)\b")


class Names:
    """With `described`, a label may say what a line is for, and need not give its name."""

    def __init__(self, bet: SideBet, described: bool = False) -> None:
        self.bet = bet
        self.lines = [line.name for line in bet.lines]
        self.by_upcard = {line.name for line in bet.lines if line.when.upcard}
        self._spellings: defaultdict[str, list[str]] = defaultdict(list)
        for name in self.lines:
            self._spellings["".join(words_of(name))].append(name)
        self._wordings = {line.name: _wording(line) for line in bet.lines}
        self._vocabulary = {word for _, most in self._wordings.values() for word in most}
        self._descriptions = descriptions_of(bet) if described else {}
        self._known: dict[str, str | None] = {name: name for name in self.lines}

    def line(self, label: str) -> str | None:
        if len(label) > LONGEST_LABEL:
            return None
        if label not in self._known:
            words = words_of(without_basis(label))
            found = self._named(words) or self._described(label, words)
            self._known[label] = found[0] if len(found) == 1 else None
        return self._known[label]

    def several(self, label: str) -> list[str]:
        """The lines of a label such as "3 or 4 cards" or "2-6 up", if it names more than one."""
        text = folded(label[:LONGEST_LABEL])
        if not (self._descriptions and (run := _RUN.search(text))) or self.line(label):
            return []
        first, last = int(run[1]), int(run[3])
        numbers = range(first, last + 1) if run[2] in ("-", "to") else (first, last)
        lines: list[str] = []
        for number in numbers:
            line = self.line(f"{text[: run.start()]}{number}{text[run.end() :]}")
            if not line or line in lines:
                return []
            lines.append(line)
        return lines

    def is_spelled_out(self, label: str) -> bool:
        """As the bet has it, but for case, spacing and punctuation."""
        return "".join(words_of(label)) in self._spellings

    def is_described(self, label: str) -> bool:
        if not (self._descriptions and self.line(label)) or label in self.lines:
            return False
        return not self._named(words_of(without_basis(label)))

    def shares_a_word(self, label: str) -> bool:
        return not self._vocabulary.isdisjoint(words_of(label[:LONGEST_LABEL]))

    def hint(self, label: str, lacking: Sequence[str] = ()) -> str:
        """`lacking` is the lines that nothing else has named."""
        by_spelling = {folded(name): name for name in lacking or self.lines}
        close = get_close_matches(folded(label[:LONGEST_LABEL]), by_spelling, 1, 0.75)
        if likely := [by_spelling[each] for each in close] or lacking:
            return f"did you mean {listed(map(quoted, likely))}?"
        return f"its lines are {listed(map(quoted, self.lines), 'and')}"

    def _named(self, words: list[str]) -> list[str]:
        if spelled := self._spellings.get("".join(words)):
            return spelled if words else []
        if not (said := Counter(telling(words))) or not self._vocabulary.issuperset(said):
            return []
        found = [name for name, (least, most) in self._wordings.items() if least <= said <= most]
        return self._unless_bare(words, found)

    def _described(self, label: str, words: list[str]) -> list[str]:
        is_title = folded(label) == folded(self.bet.name) and len(self.lines) > 1
        if not self._descriptions or is_title or names_the_rest(label):
            return []
        return self._unless_bare(words, lines_described(words, self._descriptions))

    def _unless_bare(self, words: list[str], found: list[str]) -> list[str]:
        """A bare number says nothing of the up-card."""
        is_bare = all(map(str.isdigit, words))
        return [name for name in found if not (is_bare and name in self.by_upcard)]


def _wording(line: Line) -> tuple[Counter[str], Counter[str]]:
    """The words that a label must have, in any order, and those that it may.

    It may add what the line's condition says anyway, so a grid of up-cards against "suited" and
    "unsuited" names lines such as "Ace up, bust".
    """
    least = Counter(telling(words_of(line.name)))
    implied = Counter(["bust"] if line.when.bust else [])
    if not line.when.same_suit and "suited" not in least:
        implied["unsuited"] = 1
    most = least | implied
    if upcards := line.when.upcard:
        if len(upcards) == 1:
            most |= Counter(words_of(upcards[0]))
        del least["bust"]
    return least, most
