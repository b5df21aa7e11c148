"""A rewritten rule file says what was asked, and the rest of its text is as its author left it."""

import random
import re
import tomllib
from copy import deepcopy

import pytest

from cutcard import RuleError
from cutcard.rules.files.library import with_bet
from cutcard.rules.files.rewriting import line_of, rewritten, with_overrides
from cutcard.rules.files.rule_file import RuleFile
from tests.support.clients.drafts import PAIRS, shipped

KEYS = tomllib.loads(shipped("break-the-house-2d")) | {
    "multipliers": tomllib.loads(shipped("quantum"))["multipliers"]
}
KEYS["side_bets"] |= tomllib.loads(PAIRS.replace(".pairs", '."21+3"'))["side_bets"]
NOTE = re.compile(r"# Note \d+\.")
VALUES = [7, 2.5, True, "3:2", 'A "b"\\ \x1b é # c', [1, 2], {"min": 1}, [{"total": 20}]]


class Author:
    """Lays keys out in any of TOML's ways, and notes which key each comment is about."""

    def __init__(self, chance):
        self.chance, self.about = chance, {}

    def comment(self, key, form):
        if self.chance.random() < 0.5:
            return ""
        self.about[words := f"# Note {len(self.about)}."] = key
        return form.format(words)

    def table(self, keys, at=()):
        """Its rows, and the tables under it that have headings."""
        rows, below = "", ""
        for name, value in keys.items():
            key, pick = (*at, name), self.chance.random()
            is_tables = isinstance(value, list) and isinstance(value[0], dict)
            if isinstance(value, dict) and (pick < 0.6 or key == ("side_bets",)):
                below += self.headed(value, key, "[{}]")
            elif isinstance(value, dict) and pick < 0.7:
                rows += "".join(
                    f"{self.dotted((name, inner))} = {self.inline(each)}\n"
                    for inner, each in value.items()
                )
            elif is_tables and pick < 0.4:
                for place, item in enumerate(value):
                    below += self.headed(item, (*key, place), "[[{}]]")
            else:
                text = self.listed(value, key) if is_tables else self.inline(value)
                equals = self.chance.choice([" = ", "=", "   = "])
                rows += self.comment(key, "{}\n") + self.dotted([name]) + equals + text
                rows += self.comment(key, "  {}") + "\n"
        return rows + below

    def headed(self, keys, at, form):
        heading = form.format(self.dotted(part for part in at if isinstance(part, str)))
        return "\n" + self.comment(at, "{}\n") + f"{heading}\n{self.table(keys, at)}"

    def listed(self, items, at):
        rows = (
            f"  {self.inline(item)},{self.comment((*at, place), '  {}')}\n"
            for place, item in enumerate(items)
        )
        return f"[\n{''.join(rows)}]"

    def inline(self, value):
        if isinstance(value, dict):
            pairs = (f"{self.dotted([name])} = {self.inline(each)}" for name, each in value.items())
            return f"{{ {', '.join(pairs)} }}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.inline, value))}]"
        if isinstance(value, str):
            return f'"{value}"' if "'" in value or self.chance.random() < 0.5 else f"'{value}'"
        return str(value).lower() if isinstance(value, bool) else f"{value:_}"

    def dotted(self, names):
        return ".".join(f'"{name}"' if "+" in name else name for name in names)


def places(value, at=()):
    """Each value's key, and the table or list that holds it."""
    if isinstance(value, dict | list):
        for name in value if isinstance(value, dict) else range(len(value)):
            yield (*at, name), value
            yield from places(value[name], (*at, name))


def changed(keys, chance):
    """A copy with one change, what kind of change it was, and the key that it was made at."""
    after = deepcopy(keys)
    every = list(places(after))
    depth = chance.choice(sorted({len(key) for key, _ in every}))
    key, holder = chance.choice([each for each in every if len(each[0]) == depth])
    kind = chance.choice(["set", "add", "remove"])
    if kind == "remove":
        del holder[key[-1]]
        return after, kind, key if holder else key[:-1]
    if kind == "set":
        key, holder = chance.choice([(k, h) for k, h in every if type(h[k[-1]]) in (int, str)])
        holder[key[-1]] = chance.choice(VALUES[:5])
    elif isinstance(holder, list):
        holder.append(deepcopy(holder[0]))
    else:
        holder["new"] = {"name": "New"} if key[:-1] == ("side_bets",) else chance.choice(VALUES)
    return after, kind, key


@pytest.mark.parametrize("seed", range(100))
def test_a_change_to_a_file_of_any_layout_leaves_the_rest_alone(seed):
    chance = random.Random(seed)
    author = Author(chance)
    source = author.table(KEYS)
    before = tomllib.loads(source)
    after, kind, key = changed(before, chance)
    text = rewritten(source, after)

    assert tomllib.loads(text) == after
    assert list(tomllib.loads(text).get("side_bets", ())) == list(after.get("side_bets", ()))
    gone = {note for note, at in author.about.items() if kind == "remove" and at[: len(key)] == key}
    old, new = ([n for n in NOTE.findall(each) if n not in gone] for each in (source, text))
    assert new == old
    old, new = (set(each.splitlines()) for each in (source, text))
    assert len(new - old if kind == "remove" else old - new) <= 1


@pytest.mark.parametrize("source", [PAIRS, PAIRS.rstrip(), PAIRS.replace("\n", "\r\n")], ids=len)
def test_a_file_keeps_its_line_endings(source):
    assert rewritten(source, tomllib.loads(source)) == source
    assert with_overrides(source, {"decks": "2"}) == source.replace("decks = 6", "decks = 2")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ({"main.max": 900}, "main = {min=1_000, max=900, to='x'}  # A.\n"),
        (
            {"main.by": (1, 2)},
            "main = { min = 1_000, max = 5_000, to = 'x', by = [1, 2] }  # A.\n",
        ),
    ],
)
def test_the_other_values_on_a_line_keep_their_spelling(keys, text):
    assert with_overrides("main = {min=1_000, max=5_000, to='x'}  # A.\n", keys) == text


def test_a_new_side_bet_comes_last_though_the_others_stand_apart():
    source = with_bet(PAIRS, "buster")  # Below the limits.
    text = with_overrides(source, {"side_bets.mine.from": "hot-3"})
    assert text == f'{source}\n[side_bets.mine]\nfrom = "hot-3"\n'


def test_a_games_only_side_bet_may_give_way_to_another():
    text = with_overrides(PAIRS, {"side_bets": {"buster": {}}})
    assert text == re.sub(r"(?s)# The bet.*(?=# In minor)", "", PAIRS) + "\n[side_bets.buster]\n"


def test_bets_that_must_move_to_be_written_out_leave_their_comments_in_the_file():
    source = "# My game.\n[side_bets.buster.limits]\nmin = 200\nmax = 400\n# Why.\n[limits]\n"
    assert RuleFile.parse(source, "x").source.startswith("# Why.\n[limits]\n\n# My game.\n")


ROWS = [
    '    # First.\n    { name = "A", pays = 2, when = {total=21} },\n',
    '    { name = "B", pays = "push", when = {} },  # Second.\n',
]
TABLES = [
    '\n# First.\n[[lines]]\nname = "A"\npays = 2\n\n[lines.when]\ntotal = 21\n',
    '\n[[lines]]\nname = "B"  # Second.\npays = "push"\nwhen = {}\n',
]


@pytest.mark.parametrize("below", ["", "\n# Below.\n[limits]\n"])
@pytest.mark.parametrize(("form", "lines"), [("lines = [\n{}{}]\n", ROWS), ("{}{}", TABLES)])
def test_lines_change_places_with_their_comments(form, lines, below):
    source, swapped = (f"decks = 6\n{form.format(*each)}{below}" for each in (lines, lines[::-1]))
    assert rewritten(source, tomllib.loads(swapped)) == swapped


def test_lines_that_share_a_row_change_places_too():
    text = with_overrides("lines = [{ a = 1 }, { b = 2 }]", {"lines": [{"b": 2}, {"a": 1}]})
    assert text == "lines = [{ b = 2 }, { a = 1 }]"


def test_new_lines_and_conditions_go_above_every_heading():
    text = with_overrides(PAIRS, {"double_when.total": 11, "lines": [{"name": "A"}]})
    added = 'double_when = { total = 11 }\nlines = [\n    { name = "A" },\n]\n'
    assert text == PAIRS.replace("# For now.\n", f"# For now.\n{added}")


def test_what_toml_cannot_say_is_refused():
    with pytest.raises(RuleError, match="cannot be written"):
        with_overrides(PAIRS, {"summary": None})


def test_a_key_is_found_at_its_line_and_a_missing_one_at_its_table():
    keys = [("decks",), ("side_bets", "pairs", "lines", 1, "pays"), ("limits", "chips"), ("x",)]
    assert [line_of(PAIRS, key) for key in keys] == [2, 11, 15, None]
