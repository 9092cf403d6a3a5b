"""Each open page's recipe, with undo and redo."""

from collections.abc import Hashable, Mapping

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from leafgui.core.recipe import Recipe
from leafgui.workflows.pages import Page


class Recipes(QObject):
    changed = Signal(object)
    """The set of pages whose recipes changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._recipes: dict[Page, Recipe] = {}
        self._histories: dict[Page | None, QUndoStack] = {}

    def __getitem__(self, page: Page | None) -> Recipe:
        return self._recipes.get(page, Recipe()) if page else Recipe()

    def history(self, page: Page | None) -> QUndoStack:
        if page not in self._histories:
            self._histories[page] = QUndoStack(self)
        return self._histories[page]

    def edit(
        self, page: Page, text: str, recipes: Mapping[Page, Recipe], gesture: Hashable = None
    ) -> None:
        """Change recipes as one step in `page`'s history; steps of one gesture become one."""
        if changes := {each: new for each, new in recipes.items() if new != self[each]}:
            self.history(page).push(_Edit(self, text, changes, gesture))

    def put(self, recipes: Mapping[Page, Recipe]) -> None:
        self._recipes.update(recipes)
        self.changed.emit(set(recipes))


class _Edit(QUndoCommand):
    def __init__(
        self, recipes: Recipes, text: str, after: Mapping[Page, Recipe], gesture: Hashable
    ) -> None:
        super().__init__(text)
        self._recipes = recipes
        self._before = {page: recipes[page] for page in after}
        self._after = after
        self._gesture = gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other._gesture != self._gesture:
            return False
        self._after = other._after
        return True

    def redo(self) -> None:
        self._recipes.put(self._after)

    def undo(self) -> None:
        self._recipes.put(self._before)
