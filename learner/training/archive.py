"""Named arrays in a zip, as `numpy.savez` writes them, with a reader that trusts nothing."""

import io
import zipfile
from math import prod
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from learner.methods.base import Arrays

MAX_BYTES = 32_000_000
MAX_UNPACKED_BYTES = 64_000_000
MAX_ARRAYS = 1000


class ArchiveError(ValueError):
    """The message names the cause."""


def pack(arrays: Arrays) -> bytes:
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def unpack(data: bytes) -> dict[str, NDArray[Any]]:
    """Every size is checked before anything of that size is made."""
    if len(data) > MAX_BYTES:
        raise ArchiveError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_ARRAYS:
                raise ArchiveError(f"it holds more than {MAX_ARRAYS:,} arrays")
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise ArchiveError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
            return {member.filename.removesuffix(".npy"): _array(archive, member) for member in members}
    except ArchiveError:
        raise
    except Exception as error:  # zip, zlib and numpy each fail in many ways of their own
        raise ArchiveError("it is damaged or cut short, or of another kind") from error


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> NDArray[Any]:
    name = member.filename[:60]
    # Python unpacks the other kinds of compression without a limit, whatever size the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or not member.filename.endswith(".npy"):
        raise ArchiveError(f"it holds {name!r}, which is not an array")
    with archive.open(member) as packed:
        file = io.BytesIO(packed.read(member.file_size))
    if npy.read_magic(file) != (1, 0):
        raise ArchiveError(f"{name!r} is in an unknown format")
    shape, fortran_order, kind = npy.read_array_header_1_0(file)
    if kind.hasobject:
        raise ArchiveError(f"{name!r} holds Python objects, which are never loaded")
    content = bytearray(file.read())
    # An array of a billion empty rows takes no room until it is used.
    if prod(shape) * kind.itemsize != len(content) or prod(filter(None, shape)) > max(len(content), 1000):
        raise ArchiveError(f"{name!r} is not of the size that it declares")
    return np.frombuffer(content, kind).reshape(shape, order="F" if fortran_order else "C")
