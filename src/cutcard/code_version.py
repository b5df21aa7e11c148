"""Names the code that works figures out, so that no cache or cluster mixes two versions of it.

The hashes are taken as this is loaded: a process that outlives an upgrade keeps its old ones.
"""

from hashlib import sha256
from pathlib import Path


def _by_layer(*layers: str) -> dict[str, str]:
    digest, found = sha256(), {}
    for layer in layers:
        files = (Path(__file__).parent / layer).rglob("*.py")
        for file in sorted(files, key=Path.as_posix):
            digest.update(file.read_text("utf-8").encode())  # The same under any line ending.
        found[layer] = digest.hexdigest()[:16]
    return found


# Each covers its own layer and those before it, which are all that it can import.
LAYER_VERSIONS = _by_layer("rules", "maths", "simulation", "engine", "fairness", "studies")
CODE_VERSION = LAYER_VERSIONS["studies"]
