"""`cutcard rng-report --raw` writes what the shuffle reads, and only where it is safe to."""

import hashlib
import os
import struct
import subprocess
import sys

import pytest

from cutcard import load_game
from cutcard.cli.operate import rng_report
from cutcard.cli.operate.raw_output import write_raw
from cutcard.fairness.seeds import Seeds, Stream
from cutcard.fairness.shuffle import cards_for_round, shuffled
from cutcard.rules.errors import CutcardError
from tests.support.processes.command import cutcard

ONE_MB = ["--megabytes", "1"]


def written(path, *options):
    assert cutcard("rng-report", "--raw", path, *ONE_MB, *options) == (0, "", "")
    return path.read_bytes()


@pytest.mark.parametrize("name", ["classic", "spanish-21"])
def test_the_bytes_are_those_that_shuffle_one_shoe_after_another(tmp_path, name):
    raw, game = written(tmp_path / "raw.bin", name, "--seed", 7), load_game(name)
    assert len(raw) == 1_000_000
    stream = Stream(word for (word,) in struct.iter_unpack(">Q", raw))
    for number in range(len(raw) // (8 * game.shoe_size)):
        seeds = Seeds(hashlib.sha256(f"7:{number}".encode()).digest(), "")
        assert shuffled(game.deck * game.decks, stream) == cards_for_round(game, seeds, 0)


def test_without_a_seed_no_block_comes_twice(tmp_path):
    raw = written(tmp_path / "raw.bin") + written(tmp_path / "raw.bin")
    assert len(set(struct.iter_unpack("32s", raw))) == len(raw) // 32


def test_a_pipe_gets_the_same_bytes_until_it_closes(tmp_path):
    command = [sys.executable, "-m", "cutcard", "rng-report", "--raw", "-", "--seed", "7"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        piped = process.stdout.read(1_000_000)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert piped == written(tmp_path / "raw.bin", "--seed", 7)


def test_an_interrupted_run_leaves_the_earlier_file(tmp_path, monkeypatch):
    def interrupted(_):
        yield Seeds(b"", "")
        raise KeyboardInterrupt

    monkeypatch.setattr(rng_report, "_seeds", interrupted)
    (path := tmp_path / "raw.bin").write_bytes(b"earlier")
    assert cutcard("rng-report", "--raw", path, *ONE_MB).status == 130
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--raw", "raw.bin"], "needs a size"),
        (["--raw", "nowhere/raw.bin", *ONE_MB], "cannot write nowhere/raw.bin"),
        (["--raw", ".", *ONE_MB], "not a regular file"),
        (["--raw", "raw.bin", *ONE_MB, "--json"], "makes no report"),
        (["--raw", "raw.bin", "--shuffles", "1000"], "makes no report"),
        (ONE_MB, "the size of --raw"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(tmp_path, monkeypatch, options, said):
    monkeypatch.chdir(tmp_path)
    ran = cutcard("rng-report", *options)
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (1, "", [])
    assert said in ran.err


def test_standard_output_sent_to_a_file_needs_a_size(tmp_path, monkeypatch):
    with (path := tmp_path / "raw.bin").open("w") as file:
        monkeypatch.setattr(sys, "stdout", file)
        with pytest.raises(CutcardError, match="needs a size"):
            write_raw("-", [b"refused"], None)
        write_raw("-", [b"a" * 600_000] * 3, 1)
    assert path.read_bytes() == b"a" * 1_000_000


def test_a_terminal_is_sent_no_binary(monkeypatch):
    ours, theirs = os.openpty()
    with os.fdopen(ours, "rb"), os.fdopen(theirs, "w") as terminal:
        monkeypatch.setattr(sys, "stdout", terminal)
        with pytest.raises(CutcardError, match="is binary"):
            write_raw("-", [b"\x1b"], 1)
