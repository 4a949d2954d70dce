"""What numba needs to be told to make the most of the learning rule.

On noisy data the processor guesses wrong at every other point, and that costs more than all the
sums. So for points in the plane, the weights are kept in registers and nothing is left to guess.
"""

import inspect
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, overload

from core.learners.perceptron import learning

_SIGNATURE = "({0}[::1], {0}[:, ::1], {0}[::1], {0}, u4[::1], i8, b1, b1, i8[::1], i8)"
_IN_PLANE = 3
_learn = numba.njit(inline="always")(learning.learn)


def _if_below(_: Any, value: Any, limit: Any, result: Any) -> Any:
    """By masks. LLVM turns every plainer way of saying this back into a jump."""

    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        a, b, chosen = arguments
        if isinstance(a.type, ir.IntType):
            return builder.and_(chosen, builder.ashr(builder.sub(a, b), a.type(63)))
        # A comparison of floats becomes a mask only if nothing else uses it. An empty piece of
        # assembly hides that the rule has just made the same one.
        bits = ir.IntType(64)
        hidden = builder.asm(
            ir.FunctionType(bits, [bits]), "", "=r,0", [builder.bitcast(b, bits)], False
        )
        below = builder.fcmp_ordered("<", a, builder.bitcast(hidden, a.type))
        return builder.select(below, chosen, a.type(0))

    return result(value, limit, result), generate


def _local(_: Any, like: Any) -> Any:
    """Room for the weights that nothing else can point to, so LLVM may hold them in registers."""

    def generate(context: Any, builder: Any, *_: Any) -> Any:
        return numba.core.cgutils.alloca_once(builder, context.get_data_type(like.dtype), _IN_PLANE)

    return numba.types.CPointer(like.dtype)(like), generate


_masked, _registers = intrinsic(_if_below), intrinsic(_local)
overload(learning.if_below)(lambda a, b, c: lambda a, b, c: _masked(a, b, c))


def compiled() -> Callable[..., tuple[int, int]]:
    # numba's cache watches only this file and the closure, so the rule's text goes into that.
    text = inspect.getsource(learning)

    def learn(
        w: Any, signed: Any, needed: Any, rate: Any, rows: Any,
        at: int, rescan: bool, steady: bool, log: Any, first: int,
    ) -> Any:  # fmt: skip
        if len(w) != _IN_PLANE or rescan or not text:
            return _learn(w, signed, needed, rate, rows, at, rescan, False, log, first)
        held = numba.carray(_registers(w), _IN_PLANE)
        held[0], held[1], held[2] = w[0], w[1], w[2]
        if steady:
            result = _learn(held, signed, needed, rate, rows, at, False, True, log, first)
        else:
            result = _learn(held, signed, needed, rate, rows, at, False, False, log, first)
        w[0], w[1], w[2] = held[0], held[1], held[2]
        return result

    signatures = [_SIGNATURE.format(kind) for kind in ("i8", "f8")]
    try:
        machine: Callable[..., tuple[int, int]] = numba.njit(signatures, nogil=True, cache=True)(
            learn
        )
    except (RuntimeError, OSError):  # There is nowhere to write the cache.
        machine = numba.njit(signatures, nogil=True)(learn)
    return machine
