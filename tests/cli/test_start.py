from tests.support.processes.command import cutcard_process


def test_help_waits_for_no_large_library():
    ran = cutcard_process("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    assert "typer" in imported
    assert not imported & {"fastapi", "matplotlib", "numba", "numpy", "openpyxl", "sqlalchemy"}
