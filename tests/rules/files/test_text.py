"""Bytes become text by a mark or a fixed order, and never by a guess."""

import pytest

from cutcard.rules.errors import CutcardError, RuleError
from cutcard.rules.files.rule_file import RuleFile
from cutcard.rules.files.text import decoded, read_text

TEXT = 'name = "Café – ×2 €"\ndecks = 6\n'


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("cp1252"),
        *(f"\ufeff{TEXT}".encode(marked) for marked in ("utf-8", "utf-16-le", "utf-16-be")),
    ],
    ids=["UTF-8", "Windows-1252", "marked UTF-8", "UTF-16 LE", "UTF-16 BE"],
)
def test_the_usual_encodings_are_read(data):
    assert decoded(data) == TEXT


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_empty_text_and_no_warning(data, caplog):
    assert (decoded(data), caplog.text) == ("", "")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16")[:-1],
        'name = "ブラックジャック、六組"'.encode("shift-jis"),
    ],
    ids=["unmarked LE", "unmarked BE", "cut short", "Shift JIS"],
)
def test_what_would_take_a_guess_is_refused_by_name(data, tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(data)
    with pytest.raises(RuleError, match=r"mine\.toml: .* byte-order mark; save it as UTF-8"):
        RuleFile.read(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_limit_is_in_characters(encoding, tmp_path):
    (path := tmp_path / "cards").write_text("🂡" * 10, encoding)
    assert read_text(path, "hand", 10) == "🂡" * 10
    for most in (9, 3):
        with pytest.raises(CutcardError, match=f"a hand is at most {most} characters"):
            read_text(path, "hand", most)
