"""The progress that a process reports while it compiles."""

from cutcard.maths.work import Work
from cutcard.web.workers.tasks.compiling import reporting

FUNCTIONS = """
import numba

@numba.njit
def inner(): return 1

@numba.njit
def outer(): return inner()

@numba.njit
def other(): return 2
"""


def test_progress_counts_the_functions_compiled_and_is_silent_once_they_are(tmp_path, monkeypatch):
    (tmp_path / "some_kernels.py").write_text(FUNCTIONS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("cutcard.web.workers.tasks.compiling._NAMES", {"some_kernels": "toy"})
    import some_kernels

    told = []
    with reporting(Work(progress=lambda *progress: told.append(progress))):
        for _ in range(2):
            assert some_kernels.outer() + some_kernels.other() == 3
    assert told == [("Compiling the toy for its first use", done, 3) for done in (0, 0, 2)]
