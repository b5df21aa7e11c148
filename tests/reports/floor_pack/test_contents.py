from importlib.metadata import version
from itertools import pairwise

import pytest

from cutcard.reports.floor_pack.document import Blank, Drawing, Table, Text
from cutcard.reports.floor_pack.drawings import drawn, layout, settling_order, upcard_place
from cutcard.rules.errors import CutcardError
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.rulebook import Rule, rulebook
from cutcard.studies.side_bets.pricing import price_side_bet
from tests.reports.floor_pack.packs import blocks, pack_from, pack_of, shipped, table

MANY = (
    "lucky-lucky lucky-ladies match-the-dealer buster bust-it hot-3 royal-match over-13 push-22 "
    "dealers-pair 21+3 bust-bonus"
)


def posted(pack, paper):
    return [tuple(row) for each in blocks(pack, Table, paper) for row in each.rows]


def test_every_rule_is_there_under_the_number_that_the_school_cites():
    book = rulebook(shipped("bust-bonus").game)
    rules = [rule for chapter in (*book.chapters, *book.procedure) for rule in chapter.rules]
    assert blocks(pack_of("bust-bonus"), Rule) == rules


def test_the_cover_gives_the_edges_and_names_the_version():
    pack = pack_of("break-the-house")
    edges = [["Main bet", "0.6154%"], ["Break The House, pay table 1", "6.1422%"]]
    assert table(pack, "The bets, with 6 decks")[1:] == edges
    identity = dict(table(pack, "The version that it describes")[1:])
    assert identity["Rules hash"] == shipped("break-the-house").version
    assert identity["Written by"].startswith(f"cutcard {version('cutcard')}, on 20")
    assert shipped("break-the-house").game.assumptions in [each.text for each in blocks(pack, Text)]


def test_every_pay_table_is_given_with_its_decks_and_its_edge_for_each():
    rows = table(pack_of("break-the-house"), "Pay tables: Break The House")
    assert rows[:2] == [
        ["Line", "Table 1 (in use)", "Table 2", "Table 3", "Table 4"],
        ["Suited 888", "250 to 1", "200 to 1", "250 to 1", "100 to 1"],
    ]
    assert rows[-3] == ["Decks", *["6 or 8"] * 4]
    for decks, row in zip((6, 8), rows[-2:], strict=True):
        file = RuleFile.parse(shipped("break-the-house").source, "b.toml", {"decks": decks})
        priced = price_side_bet(file.game, "break-the-house").by_paytable.values()
        assert row == [f"House edge, {decks} decks", *(f"{-each.ev:.4%}" for each in priced)]


def test_a_table_for_other_decks_is_priced_for_those_and_never_for_the_games_own():
    rows = table(pack_from("decks = 2", ["match-the-dealer"]), "Pay tables: Match the Dealer")
    assert rows[0] == ["Line", "Table 1", "Table 2 (in use)", "Table 3"]
    assert rows[-4] == ["Decks", "3 to 8", "2", "1"]
    priced = {row[0]: [cell != "–" for cell in row[1:]].index(True) + 1 for row in rows[-3:]}
    assert priced == {"House edge, 1 deck": 3, "House edge, 2 decks": 2, "House edge, 3 decks": 1}


def test_bust_bonus_is_a_grid_wherever_it_is_shown_and_has_an_edge_for_each_upcard():
    pack = pack_of("bust-bonus")
    headings, *grid, edge = table(pack, "Pay table: Bust Bonus")
    assert (headings, len(grid), edge[-1]) == (["Up-card", "Unsuited", "Suited"], 11, "8.1223%")
    assert grid[7:9] == [["8", "2 to 1", "10 to 1"], ["8, with 888", "25 to 1", "75 to 1"]]
    for paper in ("card", "sign"):
        assert posted(pack, paper)[-11:] == list(map(tuple, grid))
    terms = dict(table(pack, "What the pay table means")[1:])
    assert "all of one suit" in terms["Suited"]
    assert "first three cards" in terms["888"]
    by_upcard = table(pack, "House edge by up-card")
    assert (len(by_upcard), by_upcard[8]) == (12, ["8", "24.3693%", "4.8772%"])


def test_drawings_and_blanks_follow_the_rules_that_they_are_for():
    def placed(name):
        pairs = pairwise(pack_of(name).parts[2].blocks)
        return [rule.topic for rule, after in pairs if isinstance(after, Drawing | Blank)]

    shuffle, *last = "house_shuffle", "settle_order", "house_irregularity"
    assert placed("bust-bonus") == [shuffle, "sideways", "upcard_place", *last]
    assert placed("break-the-house") == [shuffle, *last]


def words_in(drawing):
    """With their places, from the left of the page, which is the dealer's right."""
    with drawn(drawing) as axes:
        return sorted((*text.get_position(), text.get_text()) for text in axes.texts)


def test_the_upcard_is_drawn_second_from_the_dealers_left_and_pushed_forward():
    words = words_in(upcard_place(shipped("bust-bonus").game))
    assert (words[0][2], words[-1][2]) == ("Dealer's right", "Dealer's left")
    cards = [(y, word) for _, y, word in words if word in ("Up-", "Hole", "Third", "Fourth")]
    assert [word for _, word in cards] == ["Up-", "Hole", "Fourth", "Third", "Up-", "Hole"]
    assert [y < cards[0][0] for y, _ in cards] == [False] * 4 + [True, False]


def test_settling_is_drawn_from_the_last_seat_to_the_first():
    words = [word for *_, word in words_in(settling_order(shipped("bust-bonus").game))]
    assert [word for word in words if word.isdigit()] == list("7654321")
    assert words.index("Dealer's right") < words.index("First") < words.index("Last")


def test_the_layout_has_a_spot_on_each_seat_or_one_by_the_dealer():
    game = RuleFile.parse(shipped("quantum").source, "q.toml", {"insurance_pays": "none"}).game
    words = [word for *_, word in words_in(layout(game))]
    assert [words.count(letter) for letter in "ABC"] == [5, 1, 5]
    assert layout(game).caption.endswith("A: Player's Pair. B: Dealer's Pair. C: 21+3.")


@pytest.mark.parametrize(
    "name", ["classic", "quantum", "break-the-house", "bust-bonus", "spanish-21", "double-exposure"]
)
def test_a_shipped_game_fits_one_card_and_one_sign(name):
    assert [part.paper for part in pack_of(name).parts[3:]] == ["card", "card", "sign"]


def test_a_game_of_many_bets_gets_more_pages_and_loses_no_odds():
    pack = pack_from("seats = 7", MANY.split())
    bets = RuleFile.parse("seats = 7", "mine.toml", bets=MANY.split()).game.side_bets
    del bets["bust-bonus"]
    odds = [(line.name, str(odds)) for bet in bets.values() for line, odds in bet.prizes]
    for paper in ("card", "sign"):
        assert sum(part.paper == paper for part in pack.parts) > 2
        assert posted(pack, paper)[4:-11] == odds


def test_the_card_tells_how_to_play_in_the_rulebooks_sentences():
    said = {rule.text for rule in blocks(pack_of("bust-bonus"), Rule)}
    bullets = [
        text for text, style in blocks(pack_of("bust-bonus"), Text, "card") if style == "bullet"
    ]
    assert set(bullets) <= said
    for fact in ("Double:", "soft 17", "after the deal", "at most", "sideways", "exactly 30"):
        assert fact in " ".join(bullets)


def test_posted_odds_say_what_forfeits_them():
    assert ("Five-card 21, not doubled", "3 to 2") in posted(pack_of("spanish-21"), "sign")
    pushes = ("Dealer busts on three cards, with no multiplier card", "Push")
    assert pushes in posted(pack_of("quantum"), "card")


def test_a_summary_is_left_out_once_the_rules_are_changed():
    def leads(changes):
        pack = pack_from('summary = "No side bets."', changes=changes)
        texts = [*blocks(pack, Text), *blocks(pack, Text, "card")]
        return [text for text, style in texts if style == "lead"]

    assert (leads([]), leads(["--bet 21+3"])) == (["No side bets."] * 2, [])


def test_a_bet_that_cannot_be_priced_keeps_its_rules_and_is_warned_of(monkeypatch):
    def refuse(*_):
        raise CutcardError("it is too large")

    monkeypatch.setattr("cutcard.studies.side_bets.pricing.price_side_bet", refuse)
    pack = pack_from("decks = 6", ["push-22"])
    assert pack.warnings == ["Push 22 could not be analysed: it is too large."]
    assert Text(pack.warnings[0], "warning") in pack.parts[0].blocks
    assert table(pack, "Pay table: Push 22")[-1][::2] == ["Dealer 22", "11 to 1"]


def test_a_pale_felt_is_darkened_for_white_type():
    assert pack_from('felt = "#ffffff"').colour == "#5c5c5c"
    assert pack_of("bust-bonus").colour == shipped("bust-bonus").game.felt
