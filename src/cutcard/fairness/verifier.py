"""Checks a proof: its commitment, its rules, its cards and its settlement."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from cutcard.engine import ENGINE_VERSION
from cutcard.engine.view import View
from cutcard.engine.void import was_played_out
from cutcard.fairness import SHUFFLE_VERSION
from cutcard.fairness.proof import UNSEEN, Draws, Play, Proof, cards_of, outcome_of
from cutcard.fairness.replay import differences, replay
from cutcard.fairness.seeds import Seeds, commitment
from cutcard.fairness.shuffle import shuffle_for_round
from cutcard.rules.errors import CutcardError, Refusal, quoted
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.game import Game


@dataclass(frozen=True, slots=True)
class Check:
    name: Literal["commitment", "rules", "earlier-rounds", "cards", "reveal", "settlement"]
    fault: str | None


def rules_in(proof: Proof) -> RuleFile:
    return RuleFile.parse(proof.rules.source, proof.rules.file_name)


def verify(proof: Proof, rules: RuleFile, kept_commitment: str | None = None) -> list[Check]:
    """`kept_commitment` is the one that the player was shown before the shoe."""
    _check_version("engine", proof.engine_version, ENGINE_VERSION)
    _check_version("shuffle", proof.shuffle_version, SHUFFLE_VERSION)
    game, seeds = rules.game, Seeds(bytes.fromhex(proof.server_seed), proof.client_seed)
    cards_before = sum(len(earlier.cards.split()) for earlier in proof.earlier_rounds)
    cards, reveal = shuffle_for_round(game, seeds, cards_before, len(proof.earlier_rounds))
    drawn = " ".join(map(str, reveal))
    wrong_reveal = f"it is {quoted(proof.reveal)}, but the seeds give {quoted(drawn)}"
    return [
        Check("commitment", _commitment_fault(proof, seeds, kept_commitment)),
        Check("rules", _rules_fault(proof, rules)),
        Check("earlier-rounds", next(_earlier_faults(proof, game, seeds), None)),
        Check("cards", _card_fault(proof.cards, " ".join(cards[: len(proof.cards.split())]))),
        Check("reveal", None if proof.reveal == drawn else wrong_reveal),
        Check("settlement", _settlement_fault(proof, game, seeds, cards_before)),
    ]


def _check_version(what: str, version: int, today: int) -> None:
    if not 1 <= version <= today:
        advice = "upgrade cutcard" if version > today else "there has never been one"
        raise CutcardError(f"the proof names {what} version {quoted(version)}; {advice}")


def _commitment_fault(proof: Proof, seeds: Seeds, kept: str | None) -> str | None:
    hashed = commitment(seeds.server)
    if hashed != proof.commitment:
        return f"the server seed's SHA-256 is {hashed}, which is not the proof's commitment"
    if kept not in (None, hashed):
        return f"the server seed's SHA-256 is {hashed}, which is not the commitment that you kept"
    return None


def _rules_fault(proof: Proof, rules: RuleFile) -> str | None:
    if rules.version != proof.rules.version:
        return "the rule file is not the version that the proof names"
    if Draws.of(rules.game) != proof.draws:
        return "the decks and weights under draws are not those of the rule file"
    return None


def _earlier_faults(proof: Proof, game: Game, seeds: Seeds) -> Iterator[str]:
    """Without these, a house could start a round wherever in the shoe it liked."""
    cards_before = 0
    for rounds_before, earlier in enumerate(proof.earlier_rounds):
        name = f"round {rounds_before + 1} of the shoe"
        try:
            view = _replayed(earlier, game, seeds, cards_before, rounds_before)
        except Refusal as refusal:
            yield f"{name} cannot be played as written: {refusal}"
            return
        if earlier.cards != (due := cards_of(view.events)):
            yield f"{name} has the cards {earlier.cards[:200]}, but the replay gives {due}"
        cards_before += len(earlier.cards.split())
        if cards_before >= game.cut_card:
            yield f"the shoe had to be shuffled after {name}"


def _card_fault(recorded: str, due: str) -> str | None:
    for number, (card, from_seeds) in enumerate(zip_longest(recorded.split(), due.split()), 1):
        if card not in (from_seeds, UNSEEN):
            return f"card {number} is {quoted(card)}, but the seeds give {quoted(from_seeds)}"
    return None


def _settlement_fault(proof: Proof, game: Game, seeds: Seeds, cards_before: int) -> str | None:
    place = cards_before, len(proof.earlier_rounds)
    try:
        view = _replayed(proof, game, seeds, *place, proof.chip_seats, proof.voided)
    except Refusal as refusal:
        return f"the round cannot be played as written: {refusal}"
    if proof.voided and was_played_out(view):
        return "the round is marked void, but was played to its end"
    due = outcome_of(view)
    return next(differences(proof.model_dump(include=set(due)), due), None)


def _replayed(
    play: Play,
    game: Game,
    seeds: Seeds,
    cards_before: int,
    rounds_before: int,
    chip_seats: Collection[int] = (),
    is_void: bool = False,
) -> View:
    shuffled = shuffle_for_round(game, seeds, cards_before, rounds_before)
    bets = [bet.placed for bet in play.bets]
    view = replay(game, shuffled, bets, play.actions, chip_seats, is_void)
    if not view.finished:
        raise Refusal("actions-missing", "its actions end too soon")
    return view
