"""Plain data: the only thing an answer may return, and its JSON form.

Decoding builds nothing but numbers, strings, arrays and containers, so it is safe on bytes
that a student's process wrote.
"""

import base64
import json
import math
from collections.abc import ItemsView, KeysView, ValuesView
from typing import Any

import numpy as np

_NUMERIC_KINDS = "biufc"
_SCALARS: tuple[type[Any], ...] = (bool, int, float, complex, str)


class NotPlain(TypeError):
    """A value is no plain data. The argument is the name of its type."""


def plain(value: Any) -> Any:
    """A copy of `value` made of built-in types and base arrays, with no behaviour of its own."""
    if isinstance(value, np.ndarray):
        if value.dtype.kind in _NUMERIC_KINDS:
            return np.array(value)
        return plain(np.asarray(value).tolist())
    if isinstance(value, np.generic):
        return plain(
            np.asarray(value).astype(float).item() if value.dtype.kind == "f" else value.item()
        )
    if value is None:
        return None
    for kind in _SCALARS:
        if isinstance(value, kind):
            return kind(value)
    if isinstance(value, tuple):
        return tuple(plain(item) for item in value)
    if isinstance(value, list | range | KeysView | ValuesView | ItemsView):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return {plain(item) for item in value}
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if hasattr(value, "to_numpy"):
        return plain(np.asarray(value.to_numpy()))
    raise NotPlain(type(value).__name__)


def dumps(value: Any) -> str:
    return json.dumps(_encode(value), separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    return json.loads(text, object_hook=_decode)


def identical(a: Any, b: Any) -> bool:
    """Whether two plain values are the same in type, shape and every bit."""
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return (a.dtype, a.shape) == (b.dtype, b.shape) and a.tobytes() == b.tobytes()
    return dumps(a) == dumps(b)


def _encode(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"array": [value.dtype.str, value.shape, base64.b64encode(value.tobytes()).decode()]}
    if isinstance(value, list):
        return [_encode(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [_encode(item) for item in value]}
    if isinstance(value, set):
        return {"set": [_encode(item) for item in sorted(value, key=repr)]}
    if isinstance(value, dict):
        return {"dict": [[_encode(key), _encode(item)] for key, item in value.items()]}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    return value


def _decode(tagged: dict[str, Any]) -> Any:
    ((tag, content),) = tagged.items()
    if tag == "array":
        dtype, shape, data = content
        if np.dtype(dtype).kind not in _NUMERIC_KINDS:
            raise ValueError(f"not a numeric type: {dtype}")
        if math.prod(filter(None, shape)) > max(len(data), 10_000):
            raise ValueError("an empty array with endless rows")
        return np.frombuffer(base64.b64decode(data), dtype).reshape(shape).copy()
    if tag == "complex":
        return complex(*content)
    return {"tuple": tuple, "set": set, "dict": dict}[tag](content)
