"""The options that say how to train. Those of a rule come from each learner's own fields."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from typing import Any

from core.data.transform import ACTIVATIONS, EXPANSIONS, Transform
from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.common.setting import Setting, settings_of
from core.learners.registry import COURSES, DEFAULT_RULE, LEARNERS, course_of, switched
from core.text.typed import typed_numbers
from perceptron_gui.cli.arguments import given_fields, typed

SHARED = "activation"
"""An option of --hidden's neurons where there are such, and else of a rule that has the field."""


def _flag(name: str, setting: Setting, default: object) -> str:
    return f"--{'no-' * (default is True)}{setting.option or name.replace('_', '-')}"


def _rule_fields() -> dict[str, list[tuple[Setting, object]]]:
    """For each field of any learner: its description and default in all that have it."""
    found: dict[str, list[tuple[Setting, object]]] = {}
    for learner in LEARNERS.values():
        for each in fields(learner.rule):
            found.setdefault(each.name, []).append((each.metadata["setting"], each.default))
    return found


def add_rule_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("rule (the options override the fields of --rule)").add_argument
    add("--rule", choices=COURSES, help="a course's convention (default: mit)")
    for name, uses in _rule_fields().items():
        setting, default = uses[0]
        how: dict[str, Any] = {"action": "store_const", "const": not default}
        if not isinstance(default, bool):
            words = [filter(None, each.choices or [each.metavar]) for each, _ in uses]
            words += [filter(None, ACTIVATIONS)] * (name == SHARED)
            how = {"metavar": "|".join(dict.fromkeys(word for part in words for word in part))}
        add(_flag(name, setting, default), dest=name, help=setting.help, **how)

    add = parser.add_argument_group("features").add_argument
    add("--standardize", "--standardise", action="store_true", default=None)
    add("--expand", choices=EXPANSIONS)
    add(
        "--hidden",
        type=typed(typed_numbers),
        action="append",
        metavar="W1,W2,B",
        help="repeat for each neuron",
    )


def rule_and_transform(
    options: Namespace, rule: Rule | None = None, transform: Transform | None = None
) -> tuple[Rule, Transform]:
    """The rule that --rule names, or else the one given, and the transform, as the options say."""
    rule, transform = rule or DEFAULT_RULE, transform or Transform()
    if options.rule:
        rule = switched(rule, options.rule)
    if options.hidden and options.layers is not None:
        raise InputError("Give either --hidden, for a fixed layer, or --layers, not both.")
    options.hidden = options.hidden and tuple(options.hidden)
    features = given_fields(options, Transform)
    fixed_layer = options.hidden or transform.hidden or SHARED not in settings_of(type(rule))
    if fixed_layer:
        options.activation = None
    else:
        features.pop(SHARED, None)
    return _rule_of(options, rule), replace(transform, **features)


def _rule_of(options: Namespace, rule: Rule) -> Rule:
    own, values = settings_of(type(rule)), {}
    for name, uses in _rule_fields().items():
        if (value := getattr(options, name, None)) is None:
            continue
        flag = _flag(name, *uses[0])
        if name not in own:
            raise InputError(f"{flag} does not apply to --rule {course_of(rule)}.")
        try:
            values[name] = (
                value if own[name].choices or isinstance(value, bool) else own[name].parse(value)
            )
        except InputError as error:
            raise InputError(f"argument {flag}: {error}") from error
    return replace(rule, **values)
