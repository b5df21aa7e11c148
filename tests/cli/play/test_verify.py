"""`cutcard verify`, on the stored proofs and on what can be done to them."""

import json
from functools import reduce
from operator import getitem

import pytest

from cutcard.rules.files.rule_file import shipped_games
from tests.support.processes.command import cutcard
from tests.support.rounds.rule_data import DATA

PROOFS = DATA / "proofs"
QUANTUM = (PROOFS / "1-quantum.json").read_text()
DRY_SHOE = (PROOFS / "1-dry-shoe.json").read_text()


@pytest.fixture
def verify(tmp_path):
    def verify(contents, *flags):
        path = tmp_path / "proof.json"
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return cutcard("verify", path, *flags)

    return verify


def changed(text, path, change):
    proof, (*parents, last) = json.loads(text), path
    holder = reduce(getitem, parents, proof)
    holder[last] = change(holder[last])
    return json.dumps(proof)


def failures(ran):
    [verdict] = ran.rows
    assert (ran.status, verdict["ok"]) == (1, False)
    return {check["name"] for check in verdict["checks"] if not check["ok"]}


@pytest.mark.parametrize("path", sorted(PROOFS.glob("*.json")), ids=lambda path: path.stem)
def test_every_stored_proof_holds(path):
    ran = cutcard("verify", path, "--json")
    assert (ran.status, ran.rows[0]["ok"]) == (0, True)
    assert ran.rows[0]["shipped_rules"] or ran.rows[0]["game"] not in shipped_games()


@pytest.mark.parametrize(
    ("text", "path", "change", "check"),
    [
        (QUANTUM, ["server_seed"], lambda _: "00" * 32, "commitment"),
        (QUANTUM, ["client_seed"], str.upper, "cards"),
        (QUANTUM, ["cards"], lambda cards: " ".join(reversed(cards.split())), "cards"),
        (QUANTUM, ["cards"], lambda cards: "??" + cards[2:], "settlement"),
        (QUANTUM, ["reveal"], lambda reveal: reveal + "0", "reveal"),
        (QUANTUM, ["settlement", 0, "returned"], lambda amount: amount + 1, "settlement"),
        (QUANTUM, ["returned"], lambda amount: amount - 1, "settlement"),
        (QUANTUM, ["actions"], lambda actions: [*actions, "hit"], "settlement"),
        (QUANTUM, ["actions"], lambda _: [], "settlement"),
        (QUANTUM, ["voided"], lambda _: True, "settlement"),
        (QUANTUM, ["golden_chip_seat"], lambda _: 1, "settlement"),
        (QUANTUM, ["draws", "decks"], lambda _: 8, "rules"),
        (QUANTUM, ["rules", "source"], lambda text: text.replace("3:2", "1:1"), "rules"),
        (DRY_SHOE, ["earlier_rounds", 0, "cards"], lambda cards: cards + " As", "earlier-rounds"),
        (DRY_SHOE, ["earlier_rounds"], lambda rounds: rounds * 9, "earlier-rounds"),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_changed_proof_fails_the_right_check(verify, text, path, change, check):
    assert check in failures(verify(changed(text, path, change), "--json"))


def test_it_is_held_to_the_commitment_that_the_player_kept(verify):
    kept = json.loads(QUANTUM)["commitment"]
    ran = verify(QUANTUM, "--commitment", f" {kept.upper()}\n")
    assert (ran.status, ran.out.count("  ok  ")) == (0, 6)
    assert "against the commitment that you kept" in ran.out
    assert failures(verify(QUANTUM, "--commitment", "0" * 64, "--json")) == {"commitment"}
    assert "64 hexadecimal digits" in verify(QUANTUM, "--commitment", kept[:8]).err


def test_a_proof_holds_however_it_was_saved(verify):
    unescaped = json.dumps(json.loads(QUANTUM), ensure_ascii=False, sort_keys=True)
    windows = f"\r\n{QUANTUM}".replace("\n", "\r\n")
    for saved in (unescaped, windows.encode("utf-8-sig"), windows.encode("utf-16")):
        assert verify(saved).status == 0


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "it is empty"),
        (QUANTUM[:500], "not JSON"),
        ("<html>" + QUANTUM, "with nothing around it"),
        ('{"status": 409, "detail": "Cards are still dealt."}', "refusal, not a proof: Cards"),
        ("[]", "this is not a proof"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 2_000_001, "at most 2,000,000 characters"),
        (changed(QUANTUM, ["cutcard_proof"], lambda _: 3), "format 3; upgrade cutcard"),
        (changed(QUANTUM, ["shuffle_version"], lambda _: 99), "version 99; upgrade cutcard"),
        (changed(QUANTUM, ["server_seed"], lambda seed: seed[1:]), "server_seed: it must be 64"),
        (changed(QUANTUM, ["client_seed"], lambda _: "\ud800"), "half of a character"),
        (changed(QUANTUM, ["bets", 0, "amount"], str), "bets.0.amount"),
        (QUANTUM.replace('"staked"', '"returned": -1, "staked"'), '"returned" is given twice'),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_proof_gets_one_clear_message(verify, contents, words):
    ran = verify(contents, "--json")
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)
    assert words in ran.err
