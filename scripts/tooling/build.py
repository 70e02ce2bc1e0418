"""Builds the site, the offline file, and the web files that gms_core carries."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tooling.cache import cached, files_under
from tooling.environment import node_tool, prepare_node, run
from tooling.notices import notices
from tooling.page import Page
from tooling.paths import DIST, STATIC, WEB
from tooling.runtime import build_package, build_runtime, package_payload

LARGEST_OFFLINE_FILE = 18_000_000


def build(out: Path = DIST) -> None:
    prepare_node()
    runtime = build_runtime()
    with ThreadPoolExecutor() as pool:
        bundling = pool.submit(_bundle)
        package = build_package(runtime)
    bundles = bundling.result()
    for name in ("standalone.js", "widget.js"):
        _publish(name, (bundles / name).read_bytes())

    licences = notices(runtime)
    page = Page(
        template=_text(WEB / "index.html"),
        launcher=_text(bundles / "launch.js"),
        worker=_text(bundles / "worker.js"),
        script=_text(bundles / "page.js"),
        style=_text(bundles / "page.css"),
        data={"opening": _text(package / "opening.json"), "licences": json.dumps(licences)},
        payloads={
            "wasm": (runtime / "wasm.gz").read_bytes(),
            "runtime": (runtime / "runtime.gz").read_bytes(),
            "package": package_payload(package, (bundles / "standalone.js").read_bytes()),
            "seldom": (runtime / "seldom.gz").read_bytes(),
        },
    )
    offline = page.offline()
    if len(offline) > LARGEST_OFFLINE_FILE:
        raise SystemExit(f"The offline file has {len(offline):,} bytes, over its 18 MB budget.")

    site = out / "site"
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir(parents=True)
    files = {**page.site(), "gms.html": offline, "licences.txt": licences.encode()}
    for name, data in files.items():
        (site / name).write_bytes(data)
    (out / "gms.html").write_bytes(offline)
    _publish("gms.html", offline)
    print(f"Built {site} and {out / 'gms.html'} ({len(offline) / 1e6:.1f} MB)", flush=True)


def _bundle() -> Path:
    def make(folder: Path) -> None:
        run(node_tool("vite"), "build", "--outDir", folder, cwd=WEB)

    recipe = [WEB / name for name in ("package-lock.json", "tsconfig.json", "vite.config.ts")]
    return cached("bundles", [*files_under(WEB / "src"), *recipe], make)


def _publish(name: str, data: bytes) -> None:
    """Replace a file of the package in one step, since it may be in use."""
    STATIC.mkdir(exist_ok=True)
    draft = STATIC / f".{name}.{os.getpid()}"
    draft.write_bytes(data)
    draft.replace(STATIC / name)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
