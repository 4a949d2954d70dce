"""A rule as it is stored in a file."""

from typing import Any

import msgspec

from core.errors import InputError
from core.learners.perceptron.rule import Rule

__all__ = ["Rule", "rule_from_json", "rule_to_json"]


def rule_to_json(rule: Rule) -> dict[str, Any]:
    return dict(msgspec.to_builtins(rule))


def rule_from_json(raw: dict[str, Any]) -> Rule:
    """Keys that are left out take their defaults."""
    try:
        rule = msgspec.convert(raw, Rule)
    except msgspec.ValidationError as error:
        raise InputError(f"In the rule: {error}") from error
    if strange := raw.keys() - rule_to_json(rule).keys():
        raise InputError(f"{min(strange)[:40]!r} is not a setting.")
    return rule
