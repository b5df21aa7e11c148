"""`cutcard fit` for a game with multiplier cards: move its weights to a target return."""

import tomllib
from itertools import count
from pathlib import Path

from cutcard.cli.options import read_game
from cutcard.cli.output_file import check_writable, write_whole
from cutcard.cli.printing import console, figures, print_assumptions, print_json
from cutcard.cli.workers import start_workers
from cutcard.reports.numbers import percent
from cutcard.rules import wording
from cutcard.rules.files.overrides import read_assignments
from cutcard.rules.files.rewriting import with_overrides
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.multipliers import Multipliers
from cutcard.studies.multiplier_weights import fit_weights

_ORIGIN = (
    "The multiplier weights were fitted by cutcard to a return of {:g}%; a change to them or to "
    "the rules undoes the fit. The figures are no check of any other game."
)


def fit_multipliers(
    game: str,
    target: float,
    hold: list[str],
    output: Path | None,
    assignments: list[str] | None,
    as_json: bool,
) -> None:
    rules = read_game(game, assignments)
    path = output or _unused_name(rules.game.id)
    check_writable(path)
    with start_workers(whole=rules.game) as work:
        found = fit_weights(rules.game, target, hold, work)
    source = with_overrides(rules.source, read_assignments(assignments or ()))
    if found.multipliers != rules.game.multipliers:
        origin = {"multipliers.assumptions": _ORIGIN.format(100 * target)}
        source = with_overrides(source, _weight_keys(source, found.multipliers) | origin)
    write_whole(path, source.encode())
    fitted = RuleFile.parse(source, rules.name).game
    assumed = wording.assumptions(fitted)

    after = found.after
    if as_json:
        answer = {
            "file": str(path),
            "target": target,
            "rtp": after.rtp,
            "rtp_error": after.rtp_error,
            **fitted.model_dump(mode="json", include={"multipliers"}),
            "assumptions": assumed,
        }
        print_json(answer)
        return
    assert rules.game.multipliers
    old, new = _chances(rules.game.multipliers), _chances(found.multipliers)
    rows = [[name, old[name], new[name]] for name in old]
    rows.append(["return", *(percent(each.rtp, each.rtp_error) for each in (found.before, after))])
    console().print(figures(["chance of", "before", "after"], rows), f"Wrote {path}", sep="\n")
    print_assumptions(["The return is the RTP, at best play.", *assumed])


def _unused_name(id: str) -> Path:
    paths = (Path(f"{id}-fitted{f'-{n}' if n > 1 else ''}.toml") for n in count(1))
    return next(path for path in paths if not path.exists())


def _weight_keys(source: str, fitted: Multipliers) -> dict[str, object]:
    keys: dict[str, object] = {
        f"multipliers.rounds.{id}.weight": kind.weight for id, kind in fitted.rounds.items()
    }
    if written := tomllib.loads(source)["multipliers"].get("mix"):
        entries = zip(written, fitted.mix, strict=True)
        keys["multipliers.mix"] = [old | {"weight": new.weight} for old, new in entries]
    return keys


def _chances(multipliers: Multipliers) -> dict[str, str]:
    rounds = {f'the round named "{id}"': kind.weight for id, kind in multipliers.rounds.items()}
    mix = {f"×{entry.times}": entry.weight for entry in multipliers.mix}
    return {
        name: percent(weight / (sum(group.values()) or 1))
        for group in (rounds, mix)
        for name, weight in group.items()
    }
