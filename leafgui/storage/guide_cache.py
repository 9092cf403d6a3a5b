"""The described leaves of a guide's sources, so that it can be built again in a minute."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from leafgui import LeafguiError
from leafgui.core.guide.member import AVERAGED, Member, Voucher
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.files import user_folder

_FORMAT = ArchiveFormat("cache of a guide’s leaves", version=1, compress=False)
_SCALARS = ("in_colour", "diameter_mm", "measurements", "restyling")
_ARRAYS = ("outline", "redrawn", "appearance")


def read_members(key: str) -> tuple[list[Member], list[str]] | None:
    """What `write_members` was given under this key, if it is still there."""
    try:
        header, arrays = _FORMAT.read(_path(key))
    except LeafguiError:
        return None
    restyled = iter(arrays["restyled"])
    members = [
        Member(
            Voucher(**fields.pop("origin")),
            **fields,
            **{name: arrays[name][row] for name in _ARRAYS},
            values={each.cache_key: arrays[each.cache_key][row] for each in AVERAGED},
            restyled=next(restyled) if fields["restyling"] else None,
        )
        for row, fields in enumerate(header["members"])
    ]
    return members, header["problems"]


def write_members(key: str, members: list[Member], problems: list[str]) -> None:
    """Every member must have an appearance."""
    fields = [
        {"origin": asdict(member.origin), **{name: getattr(member, name) for name in _SCALARS}}
        for member in members
    ]
    columns = {name: [getattr(member, name) for member in members] for name in _ARRAYS}
    columns |= {each.cache_key: [m.values[each.cache_key] for m in members] for each in AVERAGED}
    columns["restyled"] = [member.restyled for member in members if member.restyling]
    arrays = {name: np.array(column, np.float32) for name, column in columns.items()}
    with suppress(LeafguiError):
        _FORMAT.write(_path(key), {"members": fields, "problems": problems}, arrays)


def _path(key: str) -> Path:
    return user_folder() / "cache" / f"guide-{key}.npz"
