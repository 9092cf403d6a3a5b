"""Builds the folder app, which runs with no Python installed."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import carried
import click
from notices import NOTICES_FILE
from slimming import slim

from leafgui import LeafguiError

HERE = Path(__file__).resolve().parent


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), default="dist", show_default=True)
@click.option(
    "--with-models",
    is_flag=True,
    help="Carry the optional models: those installed here, or else downloaded ones.",
)
@click.option("--without-heic", is_flag=True, help="Leave out pillow-heif and its GPL codec.")
def build(out: Path, with_models: bool, without_heic: bool) -> None:
    with TemporaryDirectory() as work:
        models = Path(work, "models")
        options = ["--without-heic"] if without_heic else []
        if with_models:
            try:
                carried.gather(models)
            except LeafguiError as error:
                raise click.ClickException(str(error)) from error
            options.append(f"--models={models}")
        command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
        command += [f"--distpath={out}", f"--workpath={work}", str(HERE / "leafgui.spec")]
        subprocess.run([*command, "--", *options], check=True)
        models_mb = _size_mb(models)

    app = out / "Leafgui"
    (app / "_internal" / NOTICES_FILE).rename(app / NOTICES_FILE)
    if sys.platform == "linux":
        _finish_for_linux(app)
    size_mb = _size_mb(app)
    bare = f", or {size_mb - models_mb:.0f} MB without its models" if with_models else ""
    click.echo(f"Built {app}: {size_mb:.0f} MB{bare}.")


def _finish_for_linux(app: Path) -> None:
    (app / "leafgui-window").symlink_to("leafgui")
    shutil.copy(HERE / "leafgui.desktop", app)
    shutil.copy(HERE / "add-to-menu", app)
    shutil.copy(HERE.parent / "resources" / "icon.svg", app / "leafgui.svg")
    slim(app / "_internal")


def _size_mb(folder: Path) -> float:
    """A link counts as itself, and not as the file that it names."""
    return sum(path.lstat().st_size for path in folder.rglob("*")) / 1e6


if __name__ == "__main__":
    build()
