"""Tables of each kind, and seeded slips in pasted text, work files and command lines."""

import json
import re
from dataclasses import replace

from core import opening
from core.analysis.comparisons import pin_run
from core.data.classes import Takes, fitted
from core.data.transform import Transform
from core.learners.common.setting import settings_of
from core.learners.registry import COURSES, LEARNERS, suited
from core.progress import unwatched
from core.samples import SAMPLES, Recipe
from core.teaching.lesson import CARDS, OVERLAYS, TABS, Camera, Lesson, Scene, View
from core.teaching.pins import Pinned
from core.teaching.storage import lesson_file

NOT_FINITE = re.compile(r"(?<!“)\b(nan|NaN|inf|Infinity)\b")
"""A message may quote what was typed."""
TABLES = {
    "two classes": "x1,x2,label\n1,2,1\n2,0.5,-1\n-1,1.5,1\n0,-1,-1\n3,3,-1\n0.5,0.5,?\n",
    "many classes": "x1,x2,label\n0,0,a\n1,1,b\n-1,1,c\n2,1,b\n0,-1,a\n-2,2,c\n1,-2,d\n1,0,?\n",
    "targets": "x1,x2,t,u\n0,0,0.5,1\n1,1,2.5,0\n-1,1,-3,0.5\n2,1,4.25,1\n0,-1,7,0\n1,0,?,?\n",
    "one target": "x,t\n0,0.1\n1,0.9\n2,0.4\n3,0.8\n4,0.75\n",
    "words": "sky,wind,play\nsun,1,yes\nrain,3,no\ncloud,2,yes\nsun,4,no\nrain,0,yes\n",
    "one feature": "x,label\n1,0\n2,0\n3,1\n4,1\n2.5,1\n",
    "one feature, many classes": "x,label\n1,0\n2,0\n3,1\n4,1\n6,2\n",
    "three features": "a,b,c,label\n0,0,1,1\n1,0,2,-1\n0,1,0,1\n1,1,3,-1\n2,1,,1\n",
    "one point": "x1,x2,label\n1,2,1\n",
    "all alike": "x1,x2,label\n0,0,1\n0,0,-1\n0,0,1\n",
    "far apart": "x1,x2,label\n1e9,1e-9,1\n-3e9,2e-9,-1\n2e9,-1e-9,1\n",
    "pictures": "a,b,c,d,e,f,g,h,i,label\n"
    "1,1,1,0,1,0,0,1,0,T\n1,0,0,1,0,0,1,1,1,L\n1,0,1,0,1,0,1,0,1,X\n0,1,1,1,0,1,0,0,1,T\n",
}
TARGETS = {"targets": ["t", "u"], "one target": ["t"]}
RULES = ["mit", "multiclass", "kernel", "adaline", "logistic", "hinge", "network"]
NUMBERS = ["0", "1", "2", "3", "0.5", "0.01", "7"]
ODD_NUMBERS = ["-1", "1e-12", "1e12", "1e100", "1e-300", "1e400", "nan", "", "x", "all", "2,2", "½"]
VALUES = {
    bool: [True, False],
    int: [-1, 0, 1, 2, 3, 5, 9, 64, 10**6, 2**31, 2**63, 10**30],
    float: [0, -1, 0.5, 0.99, 2, 1e-320, 1e-100, 1e12, 1e100, -1e100, 1e308],
    str: ["", "?", "a", "1", "1e999", "1e100", "NAN", "\0", "<b>", "all", "update", "backward"],
    list: [[], [0], [0, 0], [1, 1], [-1, 99], [9, 9, 9], [0, 1, 2], [1e100] * 3, ["a", "b"]],
    dict: [{}, {"learner": "kernel"}, {"learner": "gradient"}, {"learner": "multiclass"}],
}
MARKS = [
    *"()[]{}|&$=:;,.\n\r\t\\\"' 1x-+/#?%^_\0\ufeff−²½٣",
    *(
        "",
        "1e999",
        "1/0",
        "nan",
        "\\frac{",
        "\\\\",
        "```",
        "np.array(",
        "\\(",
        "->",
        "9" * 400,
        "\ud800",
    ),
]


def dataset_of(kind):
    table = opening.open_table(TABLES[kind]).table
    if kind in TARGETS:
        return opening.choose(table, targets=TARGETS[kind])
    return opening.choose(table, label=table.names[-1], features=table.names[:-1], many=True)


def slipped(text, chance):
    """With a few marks typed over, and pieces dropped or repeated."""
    for _ in range(chance.randint(1, 5)):
        start = chance.randint(0, len(text))
        stop = start + chance.choice([0, 1, 1, 3, 20])
        piece = chance.choice([chance.choice(MARKS)] * 2 + [text[start:stop]])
        text = text[:start] + piece * chance.choice([1] * 9 + [0, 2, 3, 2000]) + text[stop:]
    return text


def write_work(path, chance):
    """A sound work file under any learner, that has every key of a scene."""
    rule = replace(COURSES[chance.choice(RULES)].rule, passes=3)
    dataset, rule = suited(fitted(dataset_of(chance.choice([*TABLES])), rule.takes), rule)
    width = len(dataset.features)
    view = View(
        bounds=(-4, 4, -3, 3),
        tab=chance.choice(TABS),
        overlays=tuple(chance.sample(OVERLAYS, 2)),
        my_line=(0, 0, 1, 1),
        camera=chance.choice([None, Camera()]),
        phase=chance.choice([None, "backward"]),
        chosen=(0, 0, 0),
        speed=3,
        card=chance.choice(CARDS),
        picture_width=3,
        drawing=(1,) * width,
    )
    other = COURSES[chance.choice(RULES)].rule.changed(passes=2), Transform(standardize=True)
    pins = (
        Pinned("run", COURSES[chance.choice(RULES)].rule),
        Pinned("line", line=(1,) * width + (0,)),
        Pinned.as_result(pin_run("", SAMPLES["xor"].make(Recipe()), other, None, unwatched)),
    )
    transform = Transform(standardize=chance.random() < 0.3)
    scene = Scene(dataset.table, dataset.choice, rule, transform, 2, view, until=3, pins=pins)
    lesson_file.save(path, Lesson("Work", (scene,)))


def write_damaged_work(path, chance):
    """Most changes keep the value's type, and so get past the first checks."""
    write_work(path, chance)
    raw = json.loads(path.read_bytes())
    scene = raw["scenes"][0]
    for _ in range(chance.randint(1, 2)):
        part = chance.choice(
            [raw, scene, *(scene.get(key) for key in ("rule", "view", "choice", "pins"))]
        )
        holder, key = chance.choice([*_places(part), (scene, "step")])
        anything = [None, *(value for values in VALUES.values() for value in values)]
        alike = VALUES.get(type(holder.get(key) if isinstance(holder, dict) else holder[key]))
        value = chance.choice(alike if alike and chance.random() < 0.8 else anything)
        holder[key] = json.loads(json.dumps(value))
    path.write_text(json.dumps(raw), "utf-8")


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def typed_value(setting, chance):
    if setting.choices:
        return chance.choice([each for each in setting.choices if each])
    return chance.choice(ODD_NUMBERS if chance.random() < 0.3 else NUMBERS)


def command_line(folder, chance):
    """Of `train`, on any table or work file, under any rule, with options of any learner."""
    kind, course = chance.choice([*TABLES]), chance.choice([*RULES, chance.choice([*COURSES])])
    (path := folder / "points.csv").write_text(TABLES[kind], "utf-8")
    names = TABLES[kind].partition("\n")[0].split(",")
    takes, words = COURSES[course].rule.takes, ["--label", names[-1]]
    if kind in TARGETS and takes is Takes.ANY:
        words = ["--targets", ",".join(TARGETS[kind])]
    elif takes is Takes.TWO:
        words += ["--positive", TABLES[kind].split()[1].split(",")[-1]]
    if chance.random() < 0.3:
        write_work(path := folder / "work.json", chance)
        words = []
    words += [str(path), "--rule", course, "--passes", "5"]
    kinds = [type(COURSES[course].rule)] * 20 + [each.rule for each in LEARNERS.values()]
    for _ in range(chance.randint(0, 3)):
        name, setting = chance.choice([*settings_of(kind := chance.choice(kinds)).items()])
        flag = setting.option or name.replace("_", "-")
        if isinstance(default := getattr(kind(), name), bool):
            words.append(f"--{'no-' * default}{flag}")
        elif name != "passes":
            words.append(f"--{flag}={typed_value(setting, chance)}")
    number, name = chance.choice(NUMBERS + ODD_NUMBERS), chance.choice(names)
    others = [
        *("--standardize", "--expand=product", "--expand=quadratic", "--hidden=1,1,0"),
        *("--test-share=0.4", "--test-share=0.9", "--updates-only", "--transpose", "--no-header"),
        *(f"--{flag}={name}" for flag in ("label", "features", "targets")),
        *(f"--{flag}={chance.choice('01ab')}" for flag in ("positive", "negative")),
        *(f"--trace={folder / 'trace'}.{ending}" for ending in ("csv", "md", "tex")),
        *(
            f"--where={name}={number}",
            f"--picture-width={number}",
            "--classes=a,b",
            "--classes=0,2",
        ),
        f"--start={','.join([number] * chance.randint(2, 8))}",
    ]
    return ["train", *words, *chance.sample(others, chance.randint(0, 2))]
