"""The Samples menu."""

from collections.abc import Iterator
from functools import partial

from core.samples import SAMPLES
from perceptron_gui.app.actions import Action, Menu
from perceptron_gui.app.documents.opener import Opener


def samples_menu(opener: Opener) -> Menu:
    def group(name: str) -> Iterator[Action]:
        for key, sample in SAMPLES.items():
            if sample.group == name:
                title = f"{sample.title}…" if sample.generated else sample.title
                yield Action(f"sample_{key}", title, partial(opener.open_sample, key))

    explorer = Action("nba", "Any season or series…", opener.explore_nba)
    nba = Menu("NBA", [*group("nba"), None, explorer])
    return Menu(
        "&Samples",
        [
            *group("first"),
            None,
            *group("gates"),
            None,
            nba,
            *group("slow"),
            None,
            *group("generated"),
        ],
    )
