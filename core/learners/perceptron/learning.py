"""The perceptron's learning rule. Every run in the app goes through this one loop.

It is plain Python: it runs as it stands on whole numbers of any size or on floats, and numba
compiles this very function for speed.
"""

from typing import Any


def learn(
    w: Any,  # the weights, with the bias last
    signed: Any,  # y·(x, 1) for each point, so that w·signed[i] is y·score
    needed: Any,  # the least y·score that is right: 0, or just above 0 where a tie is a mistake
    rate: Any,
    rows: Any,  # the points to visit, in order
    position: int,  # where in `rows` to begin
    rescan: bool,  # whether to begin `rows` again after each update
    steady: bool,  # add 0 at right points, which is quicker where mistakes are hard to foresee
    log: Any,
    first_visit: int,
) -> tuple[int, int]:
    """Learn until the rows run out or the log is full; give the position and the updates made."""
    updates = 0
    while position < len(rows) and updates < len(log):
        i = rows[position]
        agreement = w[0] * signed[i, 0]
        for j in range(1, len(w)):
            agreement += w[j] * signed[i, j]
        wrong = agreement < needed[i]

        if wrong or steady:
            step = if_below(agreement, needed[i], rate)
            for j in range(len(w)):
                w[j] += step * signed[i, j]
            log[updates] = (first_visit + position) * len(signed) + i  # when and who, in one
            updates += wrong
        position = 0 if wrong and rescan else position + 1
    return position, updates


def if_below(value: Any, limit: Any, result: Any) -> Any:
    return result if value < limit else 0
