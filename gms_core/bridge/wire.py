"""What crosses between JavaScript and Python: JSON text, with binary values set beside it.

A message is a list of buffers. The first holds the text, in which
`{"$binary": index, "dtype": name}` stands for one of the others.
The other end is web/src/engine/wire.ts.
"""

import dataclasses
import json
from typing import Any

import numpy as np

from gms_core.bridge.methods import call
from gms_core.bridge.wording import describe_refusal
from gms_core.errors import InputError

Message = list[memoryview]

# JavaScript has no plain array of these; a double holds integers exactly up to 2⁵³.
_SENT_AS = {"bool": "uint8", "float16": "float32", "int64": "float64", "uint64": "float64"}
# NumPy raises ValueError, not MemoryError, for an array whose size overflows 32 bits.
_TOO_BIG = ("array is too big", "Maximum allowed")
_OUT_OF_MEMORY = (
    "The browser ran out of memory. Use a shorter input or fewer samples, or the gms command."
)


def allocate(*sizes: int) -> Message:
    """An empty message for JavaScript to fill."""
    return [memoryview(bytearray(size)) for size in sizes]


def respond(request: Message) -> Message:
    """Answer `[method, arguments]` with `{"value": ...}` or `{"error": ...}`."""
    try:
        return encode({"value": call(*decode(request))})
    except Exception as error:
        return encode({"error": _describe(error)})


def decode(message: Message) -> Any:
    def revive(fields: dict[str, Any]) -> object:
        if "$binary" not in fields:
            return fields
        buffer, dtype = message[fields["$binary"]], fields["dtype"]
        return bytes(buffer) if dtype == "bytes" else np.frombuffer(buffer, dtype)

    return json.loads(str(message[0], "utf-8"), object_hook=revive)


def encode(value: object) -> Message:
    buffers: list[memoryview] = []

    def flatten(item: object) -> object:
        if isinstance(item, np.generic):
            return item.item()
        if dataclasses.is_dataclass(item):
            return {field.name: getattr(item, field.name) for field in dataclasses.fields(item)}
        if isinstance(item, bytes | bytearray | memoryview):
            item = np.frombuffer(item, np.uint8)
        if not isinstance(item, np.ndarray) or item.dtype.kind not in "biuf":
            raise TypeError(f"A {type(item).__name__} cannot be sent to the page.")
        flat = np.ascontiguousarray(item, _SENT_AS.get(item.dtype.name)).reshape(-1)
        buffers.append(flat.view(np.uint8).data)
        return {"$binary": len(buffers), "dtype": flat.dtype.name}

    text = json.dumps(value, default=flatten, allow_nan=False)
    return [memoryview(text.encode()), *buffers]


def _describe(error: Exception) -> dict[str, str]:
    if isinstance(error, InputError):
        return {"kind": "input", **describe_refusal(error)}
    if isinstance(error, MemoryError) or str(error).startswith(_TOO_BIG):
        return {"kind": "memory", "message": _OUT_OF_MEMORY}
    import traceback

    return {
        "kind": "bug",
        "message": f"GMS met a fault of its own ({type(error).__name__}: {error}).",
        "detail": "".join(traceback.format_exception(error)),
    }
