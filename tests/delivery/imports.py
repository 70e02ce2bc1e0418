"""Run in the page's Python: follows every import in its bytecode, those inside functions too."""

import codecs
import dis
import encodings
import importlib
import json
import pkgutil
import sys
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import CodeType

import chardet.registry
import numpy

import gms_core


def modules_of(package):
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.", onerror=str)
    return [package.__name__, *(each.name for each in found)]


def imports_of(code, package):
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            yield resolve_name("." * level.argval + step.argval, package), names.argval or ()
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imports_of(constant, package)


def failure(name, members=()):
    try:
        module = importlib.__import__(name, fromlist=members)
    except ImportError:
        return name
    return next((f"{name}.{m}" for m in members if m != "*" and not hasattr(module, m)), None)


def unmet(name):
    spec = find_spec(name)
    code = spec.loader.get_code(spec.name)
    return {failure(*each) for each in imports_of(code, spec.parent)} - {None} if code else set()


if __name__ == "__main__":
    shipped = modules_of(gms_core) + modules_of(chardet) + modules_of(numpy)
    broken = [name for name in shipped if failure(name)]
    loaded = [name for name, module in sys.modules.items() if hasattr(module, "__file__")]
    standard = [name for name in loaded if name.partition(".")[0] in sys.stdlib_module_names]
    report = {
        "broken": broken,
        "unmet": {name: sorted(unmet(name)) for name in shipped + standard},
        "codecs": [name for name in modules_of(encodings) if not failure(name)],
        "detectable": [codecs.lookup(name).name for name in chardet.registry.REGISTRY],
    }
    Path(sys.argv[1]).write_text(json.dumps(report))
