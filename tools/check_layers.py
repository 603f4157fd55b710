"""Checks each #include against the table of layers in docs/architecture.md."""
import re
import sys
from pathlib import Path

LIBRARY = {"rules", "life", "finish", "formats", "referee", "referee/report"}
EDGE = LIBRARY | {"match", "json", "wire", "wire/stored", "app", "system"}
MAY_INCLUDE: dict[str, set[str]] = {
    "base": set(),
    "rules": set(),
    "life": {"rules"},
    "finish": {"rules"},
    "formats": {"rules"},
    "referee": {"rules", "life", "finish"},
    "referee/report": LIBRARY,
    "system": {"nettle"},
    "match": {"rules", "life", "referee"},
    "json": {"cjson"},
    "wire": LIBRARY | {"json"},
    "receipt": LIBRARY | {"system", "json", "wire", "sodium.h", "nettle"},
    "store": {"system", "sqlite3.h", "libpq-fe.h", "postgresql", "sodium.h"},
    "app": LIBRARY | {"system", "match", "receipt", "store", "sodium.h"},
    "wire/stored": EDGE | {"store"},
    "http": EDGE | {"microhttpd.h"},
    "cli": EDGE | {"receipt"},
    "gtp": EDGE,
    "wasm": LIBRARY | {"json", "wire"},
}
PUBLIC_HEADERS = {
    "base": "base buffer error",
    "rules": "board rules record game count",
    "life": "life",
    "formats": "formats diagram",
    "referee": "referee ruling estimate",
    "referee/report": "report shinpan",
}
LAYER_OF_HEADER = {f"{name}.h": layer for layer, names in PUBLIC_HEADERS.items() for name in names.split()}
GUARDED = set(MAY_INCLUDE).union(*MAY_INCLUDE.values())


def layer_of(include: str) -> str:
    """The innermost folder of the path that is a layer; for a library's header, its folder or its name."""
    parts = include.split("/")
    if parts[0] == "shinpan":
        return LAYER_OF_HEADER[parts[1]]
    folders = ("/".join(parts[:depth]) for depth in range(len(parts), 0, -1))
    return next((folder for folder in folders if folder in MAY_INCLUDE), parts[0])


def faults(path: Path) -> list[str]:
    layer = layer_of("/".join(path.parts[1:]))
    if layer not in MAY_INCLUDE:
        return [f"{path}: {layer} is not a layer"]
    includes = re.findall(r'^#include [<"](.+)[">]', path.read_text(), re.MULTILINE)
    forbidden = GUARDED - MAY_INCLUDE[layer] - {"base", layer}
    return [f"{path}: {layer} may not include {name}" for name in includes if layer_of(name) in forbidden]


def main() -> int:
    files = [*Path("src").glob("*/**/*.[ch]"), *Path("include/shinpan").glob("*.h")]
    found = [fault for path in sorted(files) for fault in faults(path)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
