"""A tour of every workspace, on small and large inputs, to find where the window stalls."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QTabBar

from benchmarks.timing.cost import peak_bytes
from benchmarks.timing.window import Driver, Stall, driven


def tour(scan: str, photo: str, crowd: str, collection: str) -> tuple[dict[str, Stall], int]:
    """The longest stall at each step, and the peak of memory."""
    with driven() as driver:
        for name, path in {"A4": scan, "24 megapixels": photo, "a crowd": crowd}.items():
            see_picture(driver, name, Path(path))
        see_collection(driver, Path(collection))
        see_dialogs(driver)
        return driver.stalls, peak_bytes()


def see_picture(driver: Driver, name: str, path: Path) -> None:
    window = driver.window
    driver.do(f"opening {name}", partial(window.open_paths, [path]))
    for title in ("Identify", "Measure", "Annotate"):
        place = f"{title} on {name}"
        visit(driver, title, place)
        workspace = window.desk.current
        driver.do(f"{place}, selecting", partial(workspace.state.step, 1))
        driver.do(f"{place}, zooming", partial(workspace.stage.canvas.zoom_by, 3))
    visit(driver, "Explain", f"Explain on {name}")
    visit(driver, "Identify", f"Identify on {name}")
    driver.do(f"naming a leaf of {name}", partial(window.identify.state.name, "Quercus robur"))
    driver.do(f"correcting {name}", window.identify.tools.keep_stalk.trigger)
    pictures = window.context.pictures
    driver.do(f"closing {name}", partial(pictures.close, pictures.pages))


def see_collection(driver: Driver, folder: Path) -> None:
    window = driver.window
    driver.do("opening a collection", partial(window.context.open_collection, folder))
    visit(driver, "Collection", "Collection")
    bar = window.desk.current.grid.verticalScrollBar()
    driver.do("Collection, scrolling", partial(bar.setValue, bar.maximum()))
    driver.do("Collection, selecting all", window.desk.current.grid.selectAll)
    driver.do("Collection, searching", partial(window.desk.current.search.setText, "a"))
    visit(driver, "Compare", "Compare")
    visit(driver, "Quiz", "Quiz")
    quiz = window.desk.current
    driver.do("Quiz, dealing", quiz.setup.start.click)
    quiz.room.joining.nickname.setText("Fern")
    driver.do("Quiz, playing", quiz.room.joining.play.click)


def see_dialogs(driver: Driver) -> None:
    window = driver.window
    for theme in ("dark", "light"):
        driver.do("switching the theme", partial(window.themes.choose, theme))
    driver.do("the species browser", window.desk.commands.browse)
    browser = window.desk.commands.browse()
    driver.do("the species browser, searching", partial(browser.search.setText, "oak"))
    driver.do("the models", window.desk.commands.show_models)
    for page in ("index.md", "benchmarks.md"):
        driver.do(f"the manual's {page}", partial(window.menus.help.read, page))


def visit(driver: Driver, title: str, place: str) -> None:
    """Go to a workspace, and through all its tabs."""
    driver.do(place, driver.window.rail.buttons[title].click)
    for tabs in driver.window.desk.current.findChildren(QTabBar):
        for tab in (*range(1, tabs.count()), 0) if tabs.isVisible() else ():
            driver.do(f"{place}, {tabs.tabText(tab)}", partial(tabs.setCurrentIndex, tab))
