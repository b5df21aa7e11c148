import json

from cutcard.rules.files.rule_file import RuleFile
from tests.support.processes.command import cutcard

ROUND = {
    "game": "classic",
    "shoe": "Ks 9s Qs 9h",
    "bets": [
        {"seat": 1, "bet": "main", "amount": 1000},
        {"seat": 1, "bet": "royal-match", "amount": 100},
    ],
    "actions": ["stand"],
}


def test_the_library_is_listed_for_a_person_and_for_a_program():
    listed = {bet["id"]: bet for bet in json.loads(cutcard("bets", "--json").out)}
    assert (listed["buster"]["game"], listed["21+3"]["game"]) == (None, "quantum")
    assert listed["push-22"]["lines"] == [{"name": "Dealer 22", "pays": "11 to 1"}]
    rows = cutcard("bets").out.splitlines()
    assert [row.split()[0] for row in rows[1 : len(listed) + 1]] == list(listed)
    assert "250 to 1" in cutcard("bets", "Buster").out
    assert "did you mean buster?" in cutcard("bets", "bustr").err


def test_a_printed_bet_makes_the_game_that_bet_does():
    pasted = cutcard("games", "classic", "--toml").out + cutcard("bets", "hot-3", "--toml").out
    written = cutcard("games", "classic", "--toml", "--bet", "hot-3").out
    (added,) = json.loads(cutcard("games", "classic", "--json", "--bet", "hot-3").out)
    assert RuleFile.parse(pasted, "a.toml").game == RuleFile.parse(written, "a.toml").game
    assert list(added["side_bets"]) == ["hot-3"]


def test_a_script_makes_a_library_bet_only_once_it_is_on_the_table(tmp_path):
    ways = [{}, {"add_bets": ["Royal-Match"]}, {"set": {"side_bets": ["royal-match"]}}]
    ways.append({"set": {"side_bets.royal-match.pays.Royal match": "10:1"}})
    script = tmp_path / "rounds.jsonl"
    script.write_text("\n".join(json.dumps(ROUND | way) for way in ways))
    refused, *played = cutcard("deal", script, "--json").rows
    assert refused["error"].endswith('with "add_bets": ["royal-match"]')
    assert [row["net"]["1/royal-match"] for row in played] == [2500, 2500, 1000]
    assert cutcard("deal", script, "--json", "--bet", "royal-match").status == 0
