"""The licences of everything that the site and the offline file bundle."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tooling.paths import ROOT, WEB


def notices(runtime: Path) -> str:
    rule = "=" * 78
    return "\n\n".join(
        f"{rule}\n{title}\n{rule}\n\n{text.decode().strip()}" for title, text in _texts(runtime)
    )


def _texts(runtime: Path) -> Iterator[tuple[str, bytes]]:
    yield "GMS", (ROOT / "LICENSE").read_bytes()
    packages = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    for folder, package in packages.items():
        if folder and not package.get("dev"):
            for path in sorted((WEB / folder).glob("LICEN[CS]E*")):
                name = folder.removeprefix("node_modules/")
                yield f"{name} {package['version']}", path.read_bytes()
    # Pyodide's npm package carries no licence file, for itself or for what it is built from.
    for path in sorted((WEB / "licences").glob("*.txt")):
        yield path.stem, path.read_bytes()
    for wheel in sorted(runtime.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if re.search(r"\.dist-info/(licenses/.*[^/]|LICEN[CS]E.*)$", name):
                    yield re.sub(r"\.dist-info/(licenses/)?", ": ", name), archive.read(name)
