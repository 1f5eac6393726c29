"""From a path, an upload or bytes to the bytes or the text inside, in memory and within the limits."""

import codecs
import gzip
import io
import os
import zlib
from pathlib import Path
from typing import IO

from nncore.data import limits
from nncore.messages import InputError

FileLike = str | os.PathLike[str] | bytes | IO[bytes]

AS_WINDOWS_WRITES = {"Big5": "cp950"}


def load(source: FileLike) -> bytes:
    """The file's content, unpacked if it is gzipped."""
    data = read_bytes(source)
    limits.check_bytes(len(data))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MAX_UNPACKED_BYTES + 1)
        except OSError, EOFError, zlib.error:
            raise damaged() from None
        limits.check_unpacked(len(data))
    if not data:
        raise InputError("The file is empty.")
    return data


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, with \\n ending its lines, and its encoding."""
    import chardet

    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data))
        if found["encoding"] is None:
            raise not_a_table(str(found["mime_type"]))
        encoding = AS_WINDOWS_WRITES.get(found["encoding"], found["encoding"])
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError("The file is not valid {encoding} text. Choose another encoding.", encoding=encoding) from None
    except LookupError:
        raise InputError("{encoding} is not the name of a text encoding.", encoding=encoding) from None
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    text = text.replace("\0", "") if "\0" in text else text
    return (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text), encoding


def is_unicode(encoding: str) -> bool:
    return codecs.lookup(encoding).name.startswith(("utf", "ascii"))


def damaged() -> InputError:
    return InputError("The file is damaged or cut short. Save or download it again.")


def not_a_table(media_type: str) -> InputError:
    """The refusal of a file of some other kind, such as "image/png"."""
    family, _, kind = media_type.partition("/")
    kind = kind.removeprefix("x-").upper()
    if family == "image":
        return InputError("This is a picture ({kind}), not a table. Save the table as CSV.", kind=kind)
    if kind == "OCTET-STREAM":
        return InputError("This is not a text file, a workbook or a .mat file. Save the table as CSV.")
    return InputError("This is {kind}, which cannot be read. Save the table as CSV.", kind=kind)


def read_bytes(source: FileLike) -> bytes:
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
