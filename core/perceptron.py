"""The perceptron's learning rule. Every run in the app goes through this one loop.

It is plain Python: it runs as it stands on whole numbers of any size or on floats, and numba
compiles this very function for speed.
"""

from typing import Any


def learn(
    w: Any,
    signed: Any,
    wrong_on_line: Any,
    rate: Any,
    rows: Any,
    position: int,
    rescan: bool,
    log: Any,
    first_visit: int,
) -> tuple[int, int]:
    """Visit `rows` from `position` on, and mend the weights `w` at each wrong point.

    `w` is the weights with the bias last, and `signed[i]` is y·(x, 1) for point i. So their dot
    product is y·score, which is above 0 just when the point is on its own side.

    Stops when the rows run out or the log is full. Returns the position to go on from, and the
    number of updates logged.
    """
    updates = 0
    while position < len(rows) and updates < len(log):
        i = rows[position]
        agreement = w[0] * signed[i, 0]
        for j in range(1, len(w)):
            agreement += w[j] * signed[i, j]

        if agreement <= 0 and (agreement < 0 or wrong_on_line[i]):
            for j in range(len(w)):
                w[j] += rate * signed[i, j]

            log[updates] = (first_visit + position) * len(signed) + i  # when and who, in one
            updates += 1
            if rescan:
                position = -1
        position += 1
    return position, updates
