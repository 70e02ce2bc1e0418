"""What the scripts beside this package share. It needs only the standard library."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"GMS needs Python 3.11 or newer, and python3 is {sys.version.split()[0]}.")
