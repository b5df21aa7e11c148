"""The Fairness panel, and the browser's own verifier."""

import hashlib
import hmac
import json

import pytest
from playwright.sync_api import expect

from cutcard.fairness.shuffle import shuffle_for_round
from tests.support.browser.axe import violations
from tests.support.browser.live_casino import LiveCasino
from tests.support.house.known_seeds import OWN_SEED, SERVER_SEED, use_known_seeds
from tests.support.processes.command import cutcard
from tests.support.rounds.rule_data import DATA

PROOFS = sorted((DATA / "proofs").glob("*.json"))
PATIENCE_MS = 30_000


@pytest.fixture
def casino(tmp_path, monkeypatch):
    use_known_seeds(monkeypatch)
    casino = LiveCasino(tmp_path)
    casino.shuffler = shuffle_for_round
    casino.open()
    yield casino
    casino.close()


def says(page, selector, words):
    expect(page.locator(selector).first).to_contain_text(words, timeout=PATIENCE_MS)


def check_the_last_round(player):
    player.press("Menu", "Fairness")
    player.page.locator("#checked-rounds summary").first.press("Enter")


def test_a_player_sets_a_seed_checks_a_round_and_catches_a_house_that_lies(player):
    page = player.page
    page.add_init_script("delete Crypto.prototype.subtle")  # As on plain HTTP.
    player.sit("classic").press("Menu", "Fairness")
    says(page, "#next-commitment", hashlib.sha256(SERVER_SEED).hexdigest())
    page.get_by_role("textbox", name="Your seed").fill(f" {OWN_SEED} ")
    page.keyboard.press("Enter")
    says(page, "#seed-form .report", "starts a new shoe with your seed")
    player.press("Close").bet("1.00", "Main bet, seat 1").press("Deal")
    assert player.cards(".seat-hands") == ["Qh", "4c"]  # As in docs/shuffling.md.

    player.press("Menu", "Fairness", "Change seed")
    says(page, "#seed-form .report", "once this round is over")
    player.reload().press("Stand", "Rebet & deal", "Stand")
    check_the_last_round(player)
    says(page, "#shoe-commitment", hashlib.sha256(SERVER_SEED[1:] + b"\0").hexdigest())
    player.press("Retire the shoe and check")
    says(page, ".proof", "This round was dealt fairly.")
    assert violations(page, "#fairness") == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download proof").click()
    assert cutcard("verify", download.value.path()).status == 0

    # A proof that holds in itself, but of other seeds than this browser saw committed to.
    page.route("**/proof", lambda route: route.fulfill(path=PROOFS[0]))
    page.locator("#checked-rounds > li > details > summary").nth(1).press("Enter")
    says(page, ".proof[data-check=fail]", "does not match the commitment that this browser saw")
    says(page, ".proof[data-check=fail]", "do not give the cards that were dealt")


def test_on_a_slow_line_no_old_list_is_offered_and_a_late_one_shuts_no_round(player):
    page, held = player.page, []
    rows = page.locator("#checked-rounds > li")
    player.sit("classic").press("Menu", "Fairness").page.fill("#own-seed", OWN_SEED)
    player.press("Change seed").sees("with your seed", "#seed-form .report")
    player.press("Close").bet("1.00", "Main bet, seat 1").press("Deal", "Stand", "Menu")
    expect(rows).to_have_count(1)

    page.route("**/rounds?*", lambda route: held.append(route))
    player.press("Close", "Menu", "Fairness")  # Each of the last two asks for the list.
    expect(rows).to_have_count(0)
    while len(held) < 2:
        page.wait_for_timeout(20)
    first, late = held
    first.continue_()
    rows.locator("summary").click()
    says(page, ".not-yet", "still in use")
    with page.expect_request_finished(lambda request: request == late.request):
        late.continue_()
    player.press("Retire the shoe and check")
    says(page, ".proof", "This round was dealt fairly.")


def test_the_browsers_verifier_agrees_with_the_stored_proofs_and_with_hashlib(player):
    lengths = [0, 1, 55, 56, 63, 64, 65, 119, 120, 250]
    proofs = [json.loads(path.read_text()) for path in PROOFS]
    forged = [proof | {"cards": proof["cards"][3:]} for proof in proofs]
    player.page.goto(f"{player.casino.url}healthz")
    digests, outcomes = player.page.evaluate(
        """async ([lengths, proofs]) => {
            const { hmac } = await import("/static/js/fairness/sha256.js");
            const { verify } = await import("/static/js/fairness/verifier.js");
            const bytes = (length) => Uint8Array.from({ length }, (_, at) => at);
            return [
                lengths.map((length) => [...hmac(bytes(length), bytes(length))]),
                proofs.map((proof) => verify(proof, () => ({})).checks.map((c) => c.outcome)),
            ];
        }""",
        [lengths, proofs + forged],
    )
    counting = [bytes(range(length)) for length in lengths]
    assert digests == [list(hmac.digest(each, each, "sha256")) for each in counting]
    honest, dishonest = outcomes[: len(proofs)], outcomes[len(proofs) :]
    assert honest == [["pass", "unknown", "pass", "pass"]] * len(proofs)
    assert dishonest == [["pass", "unknown", "fail", "pass"]] * len(proofs)
