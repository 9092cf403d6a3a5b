"""Telling a camera's raw file, in which decoders would find only the small preview."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from PIL.ExifTags import Base

from leafgui.storage.images.limits import RefusedError

_SIGNATURES = {
    "CR2": rb"II\*\0....CR\x02",
    "CR3": rb"....ftypcrx ",
    "CRW": rb"II....HEAPCCDR",
    "IIQ": rb"II\*\0....IIII.waR",
    "MRW": rb"\0MRM",
    "ORF": rb"IIR[OS]|MMOR",
    "RAF": rb"FUJIFILMCCD-RAW",
    "RW2": rb"IIU\0",
    "X3F": rb"FOVb",
}
_MAKERS = {"nikon": "NEF", "sony": "ARW", "pentax": "PEF", "ricoh": "PEF", "samsung": "SRW"}
_SENSOR_DATA = (32803, 34892)  # a colour filter array, and linear raw
_MAKERS_COMPRESSIONS = (32767, 32769, 32770, 32772, 34713, 65000, 65535)
_SONY_RAW_TYPE = 0x7000


def refuse_raw_header(head: bytes) -> None:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise _refusal(kind)


def refuse_raw_tiff(directories: Sequence[Mapping[int, Any]]) -> None:
    """Given the tags of every image in a TIFF, the first one first."""
    if any(Base.DNGVersion in tags for tags in directories):
        raise _refusal("DNG")
    if any(map(_is_sensor_data, directories)):
        make = str(directories[0].get(Base.Make, "")).lower()
        raise _refusal(next((kind for maker, kind in _MAKERS.items() if maker in make), "TIFF/EP"))


def _is_sensor_data(tags: Mapping[int, Any]) -> bool:
    return (
        tags.get(Base.PhotometricInterpretation) in _SENSOR_DATA
        or tags.get(Base.Compression) in _MAKERS_COMPRESSIONS
        or _SONY_RAW_TYPE in tags
    )


def _refusal(kind: str) -> RefusedError:
    return RefusedError(f"it is a raw {kind} file; export it as JPEG or TIFF, and open that")
