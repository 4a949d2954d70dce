"""`perceptron-gui homework`: a problem for each student, with sheets and keys."""

from argparse import Namespace
from pathlib import Path

from core.data.transform import Transform
from core.errors import InputError
from core.export.preface import rule_text
from core.progress import unwatched
from core.teaching.homework import folder
from core.teaching.homework.problems import find_problems
from core.teaching.homework.request import LIMITS, Request, secret_seed
from core.text.numbers import counted
from core.text.typed import typed_whole
from perceptron_gui.cli.arguments import typed
from perceptron_gui.cli.export import start_drawing
from perceptron_gui.cli.parser import Parser
from perceptron_gui.cli.rule_options import add_rule_options, rule_and_transform

_NUMBERS = {
    "--students": "default: 30",
    "--points": "in each problem (default: 4; for a gradient rule 2, and for a network 1)",
    "--updates": "in each run (default: 5; for a gradient rule it is 1)",
    "--classes": "default: 2; for multiclass 3",
    "--reach": "coordinates are from -N to N (default: 4, or more for many students)",
    "--data-seed": "the same seed gives the same set (default: a new one, shown on the keys)",
}


def homework_command(words: list[str]) -> None:
    parser = Parser(
        prog="perceptron-gui homework",
        description="Make a small problem for each student, with sheets and keys.",
    )
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="FOLDER", help="gets students/ and teacher/")
    for flag, words_of_help in _NUMBERS.items():
        add(flag, type=typed(typed_whole), metavar="N", help=words_of_help)
    add("--paper", choices=("a4", "letter"), type=str.lower, help="default: your country's")
    add("--replace", action="store_true", help="replace a set that is in the folder")
    add_rule_options(parser)
    options = parser.parse_args(words)
    request = _request(options)
    agreed = folder.earlier_files(options.out) if options.replace else []
    folder.refuse_replacing(options.out, agreed)
    problems = find_problems(request)
    start_drawing()

    from perceptron_gui.export.homework.pages import printed, usual_paper

    homework = printed(request, problems, options.paper or usual_paper(), unwatched)
    folder.save(options.out, homework, agreed)
    made = f"{counted(len(problems), 'problem')} for {rule_text(request.paper_rule)}"
    print(f"{made}, from --data-seed {request.seed}.")
    print(f"Hand out {options.out / folder.STUDENTS}, and keep {options.out / folder.TEACHER}.")


def _request(options: Namespace) -> Request:
    rule, transform = rule_and_transform(options)
    if transform != Transform():
        raise InputError("Homework takes the points as they are, with no other features.")
    seed = secret_seed() if options.data_seed is None else options.data_seed
    values = vars(options) | {"seed": seed}
    request = Request.usual(rule, **{k: values[k] for k in LIMITS if values[k] is not None})
    request.check()
    for name, words in rule.differences(request.paper_rule).items():
        if getattr(options, name) is not None:
            why = "one update on all its points" if request.one_update else "a plain run"
            raise InputError(f"A problem is {why}, so it cannot have “{words}”.")
    return request
