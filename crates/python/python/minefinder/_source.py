"""Turns each kind of position into one of the few that the native half takes."""

import os
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._game import Game
from ._native import MAX_FILE_BYTES, Error

Source = str | bytes | bytearray | memoryview | os.PathLike[str] | Sequence[Any] | NDArray[Any] | Game
Native = bytes | list[Any] | tuple[bool, int, int, bytes]

FILE_NAME = re.compile(r"(?!.*://).*\w\.[A-Za-z]\w{1,4}")


def native(source: Source) -> Native:
    if isinstance(source, list):
        return source
    if isinstance(source, np.ndarray):
        return from_array(source)
    if isinstance(source, str):
        is_path = "\n" not in source and len(source) < 4096 and (os.path.exists(source) or FILE_NAME.fullmatch(source))
        return read(source) if is_path else source.encode(errors="replace")
    if isinstance(source, Game):
        return str(source).encode()
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, os.PathLike):
        return read(source)
    if isinstance(source, Sequence):
        return list(source)
    raise TypeError(
        f"a position is text, a path, bytes, a list of rows, an array or a Game, not {type(source).__name__}"
    )


def read(path: str | os.PathLike[str]) -> bytes:
    with open(path, "rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise Error(f"{os.fspath(path)!r} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    return content


def from_array(array: NDArray[Any]) -> Native:
    if array.ndim == 2 and array.dtype.kind in "iu":
        return False, array.shape[1], array.shape[0], array.astype(np.int64, copy=False).tobytes()
    if array.ndim == 3 and array.shape[2] in (3, 4) and array.dtype == np.uint8:
        height, width, channels = array.shape
        rgba = np.full((height, width, 4), 255, np.uint8)
        rgba[:, :, :channels] = array
        return True, width, height, rgba.tobytes()
    if array.ndim in (1, 2) and array.dtype.kind in "fUO":
        return list(array.tolist())
    raise Error(
        f"an array of {array.dtype} with shape {array.shape} is neither a position (height, width) "
        "nor a picture (height, width, 3 or 4) of uint8"
    )
