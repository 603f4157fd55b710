"""Checks each #include against the table of layers in docs/architecture.md."""
import re
import sys
from pathlib import Path

LIBRARY = {"rules", "life", "formats", "referee", "report"}
EDGE = LIBRARY | {"match", "wire", "app", "system"}
MAY_INCLUDE: dict[str, set[str]] = {
    "base": set(),
    "rules": set(),
    "life": {"rules"},
    "formats": {"rules"},
    "referee": {"rules", "life"},
    "report": {"rules", "life", "formats", "referee"},
    "system": set(),
    "match": {"rules", "life", "referee"},
    "audit": {"system", "sodium.h"},
    "wire": LIBRARY | {"match", "cjson"},
    "store": {"system", "sqlite3.h", "libpq-fe.h", "postgresql", "sodium.h"},
    "app": EDGE | {"audit", "store", "sodium.h"},
    "http": EDGE | {"microhttpd.h"},
    "cli": EDGE,
    "gtp": EDGE,
}
PUBLIC_HEADERS = {
    "base": "base buffer error",
    "rules": "board rules record game count",
    "life": "life",
    "formats": "formats diagram",
    "referee": "referee ruling",
    "report": "report shinpan",
}
LAYER_OF_HEADER = {f"{name}.h": layer for layer, names in PUBLIC_HEADERS.items() for name in names.split()}
GUARDED = set(MAY_INCLUDE).union(*MAY_INCLUDE.values())


def layer_of(include: str) -> str:
    folder, _, name = include.partition("/")
    return LAYER_OF_HEADER[name] if folder == "shinpan" else folder


def faults(path: Path, layer: str) -> list[str]:
    includes = re.findall(r'^#include [<"](.+)[">]', path.read_text(), re.MULTILINE)
    forbidden = GUARDED - MAY_INCLUDE[layer] - {"base", layer}
    return [f"{path}: {layer} may not include {name}" for name in includes if layer_of(name) in forbidden]


def main() -> int:
    files = [(path, path.parent.name) for path in Path("src").glob("*/*.[ch]")]
    files += [(path, LAYER_OF_HEADER[path.name]) for path in Path("include/shinpan").glob("*.h")]
    found = [fault for path, layer in sorted(files) for fault in faults(path, layer)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
