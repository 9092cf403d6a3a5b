"""Builds the folder app, which runs with no Python installed."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from notices import NOTICES_FILE

HERE = Path(__file__).resolve().parent


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), default="dist", show_default=True)
@click.option("--without-heic", is_flag=True, help="Leave out pillow-heif and its GPL codec.")
def build(out: Path, without_heic: bool) -> None:
    with TemporaryDirectory() as work:
        command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
        command += [f"--distpath={out}", f"--workpath={work}", str(HERE / "leafgui.spec")]
        subprocess.run(command + (["--", "--without-heic"] if without_heic else []), check=True)

    app = out / "Leafgui"
    shutil.copy(app / "_internal" / NOTICES_FILE, app)
    if sys.platform == "linux":
        shutil.copy(HERE / "leafgui.desktop", app)
        shutil.copy(HERE / "add-to-menu", app)
        shutil.copy(HERE.parent / "resources" / "icon.svg", app / "leafgui.svg")
    size = sum(path.lstat().st_size for path in app.rglob("*"))
    click.echo(f"Built {app}: {size / 1e6:.0f} MB.")


if __name__ == "__main__":
    build()
