"""Optional dependencies, imported only when a feature needs them."""

from importlib import import_module
from types import ModuleType


class MissingExtraError(ImportError):
    """A feature needs a package that the base install leaves out."""


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or say which extra installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {module.partition('.')[0]}, which is not installed. "
            f'In a clone of GMS, run: pip install ".[{extra}]"'
        ) from error
