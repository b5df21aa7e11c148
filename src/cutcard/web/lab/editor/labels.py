"""The form's words for a rule file's keys and values. One that has none here shows as written."""

from cutcard.rules.cards import RANKS
from cutcard.rules.condition_wording import condition_in_words, hand_in_words, pattern_in_words
from cutcard.rules.conditions import CardTests
from cutcard.rules.errors import listed
from cutcard.rules.patterns import COLOUR_WORDS, RANK_WORDS, SUIT_WORDS, read_patterns
from cutcard.rules.section import KeyPath

# By the key, or by its table and the key where that alone is not enough.
LABELS = {
    "id": "Id, as in its address",
    "name": "Name",
    "code": "Operator's code",
    "summary": "One sentence about it",
    "assumptions": "What the figures assume",
    "felt": "Colour of the cloth",
    "lobby_cards": "Cards shown in the lobby",
    "seats": "Seats",
    "decks": "Decks",
    "removed_ranks": "Ranks left out",
    "penetration": "Shoe dealt before the shuffle",
    "dealer_hits_soft_17": "Dealer hits soft 17",
    "dealer_cards_face_up": "Both dealer cards face up",
    "peek": "Dealer peeks",
    "blackjack_takes": "Unpeeked blackjack takes",
    "insurance_pays": "Insurance pays",
    "double_returned_against_ten": "Doubles return if a ten up is blackjack",
    "double_on": "Double on",
    "double_after_split": "Double after a split",
    "max_doubles": "A hand may double",
    "rescue": "A doubled hand may be rescued",
    "max_split_hands": "Splitting",
    "resplit_aces": "Aces may be split again",
    "hit_split_aces": "Split aces may draw",
    "surrender": "Surrender",
    "blackjack_pays": "Blackjack pays",
    "charlie": "Charlie",
    "three_card_bust_pushes": "A dealer's three-card bust pushes",
    "hit_when": "Hands that may hit",
    "double_when": "Hands that may double",
    "split_when": "Pairs that may split",
    "surrender_when": "Hands that may surrender",
    "free_double_when": "Free doubles",
    "free_split_when": "Free splits",
    "at_once": "Ends the hand at once",
    "against_blackjack": "Holds against a dealer blackjack",
    "multipliers": "Multiplier cards",
    "multipliers.assumptions": "Where the weights come from",
    "mix": "The mix that each card draws its multiplier from",
    "times": "Multiplier",
    "weight": "Weight",
    "rounds": "Kinds of round",
    "rounds.name": "Announced as",
    "rounds.cards": "Cards shown",
    "limits": "Limits",
    "main": "Main bet",
    "min": "Smallest bet",
    "max": "Largest bet",
    "table_max": "Most from one player, in all",
    "chips": "Chip sizes, with spaces between",
    "label": "Printed by its spot",
    "switch": "Switch in Settings",
    "per": "Spots",
    "looks_at": "Judged on",
    "after_deal": "Placed after the deal",
    "max_times_main_bet": "At most this many main bets",
    "last_call": "The dealer's last call",
    "pushes_if_seat_busts_with": "Pushes on a player's bust of",
    "paytable": "Pay table",
    "paytables": "Pay tables",
    "paytables.decks": "Meant for these numbers of decks",
    "lines": "Lines",
    "when": "When",
    "pays": "Pays",
}
# What to type, where the label leaves that unclear.
HINTS = {"removed_ranks": "such as T", "insurance_pays": "or none", "double_on": "such as 9-11"}
# What an empty box stands for, by the same names.
BLANKS = {
    "removed_ranks": "None",
    "rounds.times": "The mix",
    "rounds.name": "Not announced",
    "label": "Its name",
    "switch": "None",
    "max_times_main_bet": "No limit",
    "last_call": "None: the dealer plays on",
}
# A line's tests, in the groups that they are offered in.
TESTS = {
    "Cards": {
        "cards": "Exactly these cards",
        "includes": "These among them",
        "how_many": "So many of one card",
        "nth": "A card in its place",
        "last": "Last card is one of",
        "count": "Number of cards",
    },
    "Totals": {
        "total": "Total",
        "hard_total": "Total with aces as 1",
        "soft": "Soft",
        "blackjack": "Blackjack",
        "bust": "Bust",
    },
    "Ranks": {
        "same_rank": "Same rank",
        "same_value": "Same value",
        "straight": "Straight",
        "pairs": "Number of pairs",
        "of_a_kind": "Most of a kind",
    },
    "Suits": {
        "same_suit": "Same suit",
        "same_colour": "Same colour",
        "suit": "All of the suit",
        "colour": "All of the colour",
    },
    "Play": {
        "doubled": "Doubled",
        "split": "After a split",
        "split_aces": "After splitting aces",
        "multiplied": "Holds a multiplier card",
        "free_stakes": "Free stakes given",
        "main_bet": "Main bet's result",
    },
    "Dealer": {
        "dealer": "Dealer's finished hand",
        "result": "Against the dealer's hand",
        "upcard": "Up-card is one of",
        "upcard_rank_matches": "Player's cards of the up-card's rank",
        "upcard_exact_matches": "Player's copies of the up-card",
        "dealer_blackjack": "Dealer has blackjack",
    },
    "More": {"seat": "Player's first two cards", "any_of": "Either … or"},
}
LABELS |= {test: label for group in TESTS.values() for test, label in group.items()}
CHOICES: dict[str, dict[object, str]] = {
    "peek": {"never": "Never", "ace": "Under an ace", "ace-and-ten": "Under an ace or a ten"},
    "blackjack_takes": {
        "all": "All that is staked",
        "original": "The opening bet only",
        "one-a-hand": "One bet a hand",
    },
    "max_doubles": {1: "Once", 2: "Twice", 3: "Three times"},
    "max_split_hands": {1: "Not allowed", 2: "Once", 3: "Up to 3 hands", 4: "Up to 4 hands"},
    "surrender": {
        "none": "Not offered",
        "late": "Late",
        "early": "Early",
        "early-ten": "Early, but not against an ace",
    },
    "result": {"win": "Would win", "tie": "Ties", "lose": "Would lose"},
    "charlie": {0: "None"},
    "per": {"seat": "One at each seat", "round": "One, by the dealer"},
    "looks_at": {
        "seat": "Player's first two cards",
        "seat-and-upcard": "Player's two and up-card",
        "seat-and-dealer": "Player's two and dealer's two",
        "seat-hand": "Player's finished hand",
        "upcard": "The up-card alone",
        "dealer-first-two": "Dealer's first two cards",
        "dealer-hand": "Dealer's finished hand",
    },
}
_PATTERNS = {"charlie": "{} cards win", "nth": "Card {}"}

_KINDS = [*RANKS, *RANK_WORDS]


def _of_suit(kind: str, suit: str, letters: str) -> str:
    """`hearts`, `Qh` or `red-face`."""
    if kind == "any":
        return suit
    return kind + letters if len(kind + letters) == 2 else f"{suit}-{kind}"


_CARDS = {"Of any suit": _KINDS} | {
    suit.capitalize(): [_of_suit(kind, suit, letters) for kind in _KINDS]
    for suit, letters in (COLOUR_WORDS | SUIT_WORDS).items()
}


def cards_in_words(patterns: str) -> str:
    try:
        return listed(map(pattern_in_words, read_patterns(patterns))).capitalize()
    except ValueError:
        return patterns


CARDS = {group: [(n, cards_in_words(n)) for n in cards] for group, cards in _CARDS.items()}


def when_in_words(key: str | int, when: CardTests) -> str:
    if key not in ("split_when", "free_split_when"):
        return condition_in_words(when)
    pairs = hand_in_words(when.given, "pair")
    return pairs[0].upper() + pairs[1:]


def group_of(test: str | int) -> str:
    return next((group for group, tests in TESTS.items() if test in tests), "More")


def label_of(key: KeyPath) -> str:
    if isinstance(key[-1], int):
        return f"{label_of(key[:-1])}, number {key[-1] + 1}"
    return words_for(key, LABELS) or key[-1].replace("_", " ").capitalize()


def words_for(key: KeyPath, among: dict[str, str]) -> str:
    table, name = str(key[-3:][0]), str(key[-1])
    return among.get(f"{table}.{name}") or among.get(name, "")


def choice_in_words(name: str | int, value: object) -> str:
    words = CHOICES.get(str(name), {}).get(value)
    return words or _PATTERNS.get(str(name), "{}").format(value).capitalize()
