# Sourced by the scripts beside it. Makes .venv, and fills it when the pins or the project change.

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# The pins have wheels for these alone: orjson sets the limit on an older Linux, and numba on a Mac.
supported='Python 3.11 to 3.15 (to 3.14 with a glibc before 2.39, and to 3.13 on an Intel Mac)'
is_supported() {
    "$1" -c '
import platform, sys
newest, (libc, version) = 15, platform.libc_ver()
if libc == "glibc" and [int(part) for part in version.split(".")] < [2, 39]:
    newest = 14
if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
    newest = 13
sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, newest))' 2>/dev/null
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        is_supported "$PYTHON" || fail "cutcard needs $supported, and PYTHON=$PYTHON is not one."
        printf '%s\n' "$PYTHON"
        return
    fi
    # A Linux distribution's build is optimised, and a quarter faster than one that pyenv makes.
    system=
    [ "$(uname)" = Linux ] && /usr/bin/python3 -c 'import ensurepip' 2>/dev/null && system=/usr/bin/python3
    for candidate in $system python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
        if is_supported "$candidate"; then
            printf '%s\n' "$candidate"
            return
        fi
    done
    fail "cutcard needs $supported. Install one, or set PYTHON to its path."
}

pip_install() {
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt "$@"
}

# uv needs a sixth of pip's work. It does not read pip's settings, so a mirror is left to pip.
uv_install() {
    ! "$venv/bin/python" -m pip config list | grep -Eq '\.(index-url|no-index|proxy)=' &&
        pip_install uv &&
        "$venv/bin/uv" pip install --quiet --python "$venv" --constraint constraints.txt "$@"
}

# install_project NAME [EXTRAS [--no-compile]]
install_project() {
    if ! { is_supported "$venv/bin/python" && "$venv/bin/python" -c 'import pip' 2>/dev/null; }; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" ||
            fail "Could not make $venv. On Debian or Ubuntu: sudo apt-get install python3-venv"
    fi
    # The path is part of it because an editable install does not survive a move.
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    stamp=$venv/installed-for-$1
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing cutcard into $venv" >&2
        set -- "${3:---compile}" --editable ".${2:-}"
        (cd "$root" && { uv_install "$@" || pip_install "$@"; })
        printf '%s\n' "$wanted" >"$stamp"
    fi
}
