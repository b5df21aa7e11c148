"""The browser's check of unusual shoes: one that loses its cut card, and a short deck."""

import pytest
from playwright.sync_api import expect

from cutcard.fairness.shuffle import shuffle_for_round
from tests.support.clients.operator import Operator
from tests.support.clients.player import Player, accepted, main
from tests.support.house.casino import WIN

# Four seats that keep hitting need more than its sixteen cards.
FEW_CARDS = """
decks = 1
removed_ranks = "A 5 6 7 8 9 T J Q"
max_split_hands = 1
multipliers.rounds.all = { cards = 5, times = 2, weight = 1 }
"""
VERIFY = """async (proofs) => {
    const { verify } = await import("/static/js/fairness/verifier.js");
    return proofs.map((proof) => verify(proof, () => ({})).checks.map((c) => c.outcome));
}"""


def test_its_help_follows_and_the_browser_proves_rounds_from_either_side(casino, player):
    admin, other = Operator(casino), Player(casino.http)
    admin.release("classic", "EUR", cut_card=True)
    body = player.sit("classic?currency=EUR").page.locator("body")
    expect(body).to_contain_text("shuffled once 75% is dealt")
    accepted(admin.try_limits("classic", "EUR", cut_card=False))
    casino.shuffler.stack(WIN)
    with player.page.expect_navigation():
        player.bet("1.00", "Main bet, seat 1").touch(player.button("Deal"))
    expect(body).to_contain_text("shuffled every round")
    assert player.wait().press("Stand").balance == "1,001.00"

    casino.shuffler = shuffle_for_round
    casino.restart()
    other.http, rounds = casino.http, []
    for cut_card in (True, True, False, False):
        accepted(admin.try_limits("classic", "EUR", cut_card=cut_card))
        rounds.append(other.play(currency="EUR"))
    proofs = [accepted(other.get(f"rounds/{round['id']}/proof")) for round in rounds]
    assert [len(proof["earlier_rounds"]) for proof in proofs] == [0, 1, 0, 0]
    first = ["pass", "unknown", "pass"]  # Only a later round has earlier ones to check.
    assert player.page.evaluate(VERIFY, proofs) == [first, [*first, "pass"], first, first]


@pytest.mark.parametrize("seats", [4, 5, 7])
def test_the_browser_proves_a_short_deck_down_to_its_spare_decks(casino, player, tmp_path, seats):
    casino.shuffler = shuffle_for_round
    (tmp_path / "few.toml").write_text(f"seats = {seats}{FEW_CARDS}")
    casino.restart(tmp_path)
    other = Player(casino.http)
    round = accepted(other.start("few", [main(seat=seat) for seat in range(1, seats + 1)]))
    while not round["finished"]:
        round = accepted(other.act(round, "hit"))
    proof = accepted(other.get(f"rounds/{round['id']}/proof"))
    assert len(proof["cards"].split()) > round["shoe"]["size"]
    whole = proof | {"draws": proof["draws"] | {"removed_ranks": ""}}

    player.page.goto(f"{player.casino.url}healthz")
    honest, forged = player.page.evaluate(VERIFY, [proof, whole])
    assert (honest, forged[2:]) == (["pass", "unknown", "pass", "pass"], ["fail", "fail"])
