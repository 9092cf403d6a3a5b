"""What was open in the window, so that a restart can open it again."""

import json
from dataclasses import dataclass
from pathlib import Path

from leafgui.core.task import Task
from leafgui.storage.images.sources import PictureFile
from leafgui.workflows.pages.pages import Page, pages_of
from leafgui.workflows.wording import counted

_VERSION = 1


@dataclass(frozen=True)
class Session:
    pages: tuple[Page, ...] = ()
    current: Page | None = None
    workspace: str = ""

    def to_text(self) -> str:
        current = self.pages.index(self.current) if self.current in self.pages else None
        pages = [
            [str(page.file.path), page.file.member, str(page.file.opened or ""), page.number]
            for page in self.pages
        ]
        return json.dumps(
            {"version": _VERSION, "pages": pages, "current": current, "workspace": self.workspace}
        )

    @classmethod
    def from_text(cls, text: str) -> "Session":
        """Empty if the text is damaged or from a later release, since it holds no work."""
        try:
            stored = json.loads(text)
            if stored["version"] != _VERSION:
                return cls()
            pages = tuple(
                Page(PictureFile(Path(path), member, Path(opened) if opened else None), int(number))
                for path, member, opened, number in stored["pages"]
            )
            current = None if stored["current"] is None else pages[stored["current"]]
            return cls(pages, current, str(stored["workspace"]))
        except (ValueError, TypeError, LookupError):
            return cls()

    def found_again(self, task: Task) -> "Session":
        """With the pages as their files now have them. The task is told of those that are gone."""
        files = (file for file in dict.fromkeys(p.file for p in self.pages) if _is_there(file))
        found = {(page.file, page.number): page for page in pages_of(files, task)}
        now = {page: found.get((page.file, page.number)) for page in self.pages}
        if gone := [
            f"{old.file}, page {old.number}" if old.number > 1 else str(old.file)
            for old, new in now.items()
            if not new
        ]:
            summary = f"Passed over {counted(len(gone), 'picture')} that can no longer be found."
            task.note("\n".join([summary, *gone]))
        current = now[self.current] if self.current else None
        return Session(tuple(filter(None, now.values())), current, self.workspace)


def _is_there(file: PictureFile) -> bool:
    try:
        return file.path.is_file()
    except OSError:  # Its folder may be locked, or its drive out of reach.
        return False
