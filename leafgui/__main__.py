"""The `leafgui` command: the window for pictures, the command line for everything else."""

import sys
from pathlib import Path

from leafgui.runtime import share_the_cores


def main() -> None:
    share_the_cores()
    arguments = sys.argv[1:]
    if arguments and not _is_plainly_a_path(arguments[0]):
        from leafgui.cli.main import COMMANDS, cli

        if arguments[0] in COMMANDS or not Path(arguments[0]).exists():
            cli(prog_name="leafgui")

    from leafgui.gui.shell.launch import launch

    sys.exit(launch([Path(argument) for argument in arguments]))


def _is_plainly_a_path(argument: str) -> bool:
    """Commands are single words. Asking for their list would load the core before the window."""
    return not argument.isalpha() and Path(argument).exists()


if __name__ == "__main__":
    main()
