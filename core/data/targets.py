"""Numbers to aim at, in place of classes."""

from collections.abc import Sequence
from dataclasses import replace

from core.data.dataset import Choice
from core.errors import InputError


def with_targets(choice: Choice, targets: Sequence[int]) -> Choice:
    """These columns are no features then, and the first stands in the label's place."""
    if not targets:
        raise InputError("At least one target is needed.")
    return replace(
        choice,
        features=tuple(index for index in choice.features if index not in targets),
        label=targets[0],
        targets=tuple(targets),
        threshold=None,
        classes=(),
        class_names=None,
    )
