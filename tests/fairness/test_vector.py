"""The vector of docs/shuffling.md. If it must change, so must `SHUFFLE_VERSION`."""

from cutcard import load_game
from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.seeds import Seeds, commitment
from cutcard.fairness.shuffle import cards_for_round, reveal_for_round

SEEDS = Seeds(bytes(range(32)), "lucky ♠")


def test_commitment_and_first_word():
    assert SHUFFLE_VERSION == 1
    assert (
        commitment(SEEDS.server)
        == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    )
    assert SEEDS.stream("shoe").below(2**64) == 13495186037311986824


def test_shoe():
    shoe = cards_for_round(load_game("classic"), SEEDS, 0)
    assert " ".join([*shoe[:8], "...", *shoe[-4:]]) == "Qh 3c 4c Ts 5h 8d Qc 9c ... 4d 6c Td Tc"


def test_discards():
    assert (
        " ".join(cards_for_round(load_game("classic"), SEEDS, 300)[12:20])
        == "8c 3s Kd 2d Ks 3h 7d Qc"
    )


def test_spare_deck():
    cards = cards_for_round(load_game("classic", {"decks": 1}), SEEDS, 0)
    assert " ".join(cards[52:60]) == "4d 9c 3h Ks 7d 6s Jd 7c"


def test_reveal():
    assert (
        " ".join(map(str, reveal_for_round(load_game("quantum"), SEEDS, 0)))
        == "Qd:2.5 9c:2.5 As:2.5"
    )


def test_short_deck():
    cards = cards_for_round(load_game("spanish-21", {"decks": 2}), SEEDS, 0)
    assert (
        " ".join([*cards[:8], "...", *cards[96:100]]) == "9s 5d Ad 3s Js 7d 3c 2c ... 2c As Kh 2s"
    )


def test_spare_decks_of_seven_seats():
    cards = cards_for_round(load_game("classic", {"decks": 1, "seats": 7}), SEEDS, 0)
    assert " ".join(cards[52:60]) == "4d 6c 4s 3d Ks 6c Th 4d"
