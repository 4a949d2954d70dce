"""The command `perceptron-gui`. Each command imports only what it needs: `train` never loads Qt."""

import io
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

from core.errors import InputError
from perceptron_gui.cli.arguments import add_source
from perceptron_gui.cli.parser import Parser
from perceptron_gui.widgets.system import complain

COMMANDS = {
    "train": "perceptron_gui.cli.train:train_command",
    "export": "perceptron_gui.cli.export:export_command",
    "homework": "perceptron_gui.cli.homework:homework_command",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe has no θ otherwise.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if words and words[0] in COMMANDS:
            resolve_name(COMMANDS[words[0]])(words[1:])
            return 0
        return _open(words)
    except InputError as error:
        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130


def _open(words: list[str]) -> int:
    parser = Parser(
        prog="perceptron-gui",
        description="Open Perceptron Lab, with a table, a work file or a lesson if one is given.",
        epilog="Without a window: perceptron-gui train|export|homework --help",
    )
    add_source(parser)
    given = parser.parse_args(words)
    if given.file and given.sample:
        raise InputError("Give either a FILE or --sample NAME.")

    from perceptron_gui.app.launch import launch

    return launch(given.file, given.sample)
