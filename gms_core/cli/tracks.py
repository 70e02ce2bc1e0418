"""The flags that colour a model by the user's own file."""

import argparse
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gms_core.errors import InputError
from gms_core.sequence.record import Record

if TYPE_CHECKING:
    from gms_core.reading.tracks import Track


def add_track_flags(parser: argparse.ArgumentParser, formats: str = "") -> None:
    words = f"colour by this {formats}table with a row for each record"
    parser.add_argument("--track", metavar="FILE", help=words)
    parser.add_argument(
        "--column", metavar="TITLE", help="of that table; default: the first that groups records"
    )


def track_of(
    arguments: argparse.Namespace, records: object, inputs: Sequence[Record] = ()
) -> "Track | None":
    if not arguments.track:
        if arguments.column:
            raise InputError("--column chooses a column of your table. Add --track FILE.")
        return None
    from gms_core.reading.tracks import read_track

    track = read_track(arguments.track, records, inputs=inputs, column=arguments.column)
    print(track.note, file=sys.stderr)
    return track
