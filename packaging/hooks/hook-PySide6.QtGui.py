"""Only the Qt plugins that the window uses. The rest would bring GTK, Qt Quick and more."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

USED = (
    # Windows on each system, and for Wayland their frames.
    *("qcocoa", "qwindows", "qxcb", "qwayland", "xdg-shell", "adwaita", "bradient"),
    # A Linux desktop's theme, file dialogs and ways of typing.
    *("qxdgdesktopportal", "composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
    # The app's icon, and the theme's arrows. Pictures are decoded by Pillow.
    *("qsvg", "qsvgicon"),
)

hiddenimports, _found, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in _found
    if "plugins" not in Path(folder).parts or Path(source).stem.removeprefix("lib") in USED
]
