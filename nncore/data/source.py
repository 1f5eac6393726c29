"""From a path, an upload or bytes to the bytes inside, in memory and within the limits."""

import gzip
import io
import os
import zlib
from pathlib import Path
from typing import IO

from nncore.data import limits
from nncore.messages import InputError

Source = str | os.PathLike[str] | bytes | IO[bytes]


def load(source: Source) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    data = _read(source)
    limits.check_bytes(len(data))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_UNPACKED_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("The file is damaged or cut short. Save or download it again.") from None
        limits.check_unpacked(len(data))
    if not data:
        raise InputError("The file is empty.")
    return data


def _read(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, io.BytesIO):
        return source.getvalue()
    if isinstance(source, str | os.PathLike):
        try:
            limits.check_bytes(Path(source).stat().st_size)
            with Path(source).open("rb") as file:
                return file.read(limits.MAX_BYTES + 1)
        except OSError as error:
            raise InputError("{path} cannot be opened: {reason}.", path=source, reason=error.strerror) from None
    data = source.read(limits.MAX_BYTES + 1) if hasattr(source, "read") else None
    if not isinstance(data, bytes):
        raise InputError("Give a path, bytes, or a file opened in binary mode.")
    return data
