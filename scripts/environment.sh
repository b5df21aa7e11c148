# Sourced by the scripts beside it. Makes .venv, and fills it when the pins or the project change.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            printf '%s\n' "$candidate"
            return
        fi
    done
    fail "cutcard needs Python 3.11 or later. Install it, or set PYTHON to its path."
}

# install_project NAME [EXTRAS]
install_project() {
    if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" ||
            fail "Could not make $venv. On Debian or Ubuntu: sudo apt-get install python3-venv"
    fi
    # The path is part of it because an editable install does not survive a move.
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    stamp=$venv/installed-for-$1
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing cutcard into $venv" >&2
        (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            --constraint constraints.txt --editable ".${2:-}")
        printf '%s\n' "$wanted" >"$stamp"
    fi
}
