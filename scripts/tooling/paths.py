"""Where things are in the repository."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLING = ROOT / "scripts" / "tooling"
PACKAGE = ROOT / "gms_core"
STATIC = PACKAGE / "static"
WEB = ROOT / "web"
CACHE = ROOT / "build"
DIST = ROOT / "dist"
