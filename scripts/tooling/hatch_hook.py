"""Builds the web files into a wheel, so that an install from git has the page too."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "scripts")))
        from tooling.build import build
        from tooling.environment import node_problem

        if problem := node_problem():
            # The library and the other commands need no Node. `gms app` says what is missing.
            self.app.display_warning(f"Leaving the page out. {problem}")
            return
        with tempfile.TemporaryDirectory() as out:
            build(Path(out))
