"""The affine map y = Wx + b, for many small x.

BLAS would do, but its rounding may depend on a row's place in the batch, and it repacks W at each
call. Here W is packed once, and every sum runs in the same order. numba does not keep a block of
sums in registers by itself, so the innermost loop is spelled out in LLVM's vector operations.

numba's cache watches only a kernel's own file: after a change here, touch network.py and parser.py.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

LANES = 16
ROWS = 6
_, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
_HAS_AVX512 = "+avx512f" in _FEATURES
# As many sums as fit in the registers, for ROWS rows and for a single one.
COLUMNS = LANES * (3 if _HAS_AVX512 else 1)
COLUMNS_OF_ONE_ROW = LANES * (7 if _HAS_AVX512 else 4)


def pack(weights: Any, bias: Any, columns: int = COLUMNS) -> Matrix:
    """Cut W, with b under it, into panels of `columns` outputs, padding the last with zeros."""
    table = np.vstack([weights.T, bias])
    table = np.pad(table, [(0, 0), (0, -len(bias) % columns)])
    panels = table.reshape(len(table), -1, columns).transpose(1, 0, 2)
    # Start on a cache line, so that no load straddles two.
    memory = np.empty(panels.size + LANES, np.float32)
    start = -memory.ctypes.data // memory.itemsize % LANES
    packed = memory[start : start + panels.size].reshape(panels.shape)
    packed[:] = panels
    return packed


def _block_product(rows: int, columns: int) -> Any:
    """Make `block(x, row, w, panel, y, to)`: one panel's outputs for `rows` rows of x from `row`.

    They go into y from row `to`. No bounds are checked. If W has more inputs than x has columns,
    an input runs on into the next rows of x, which gives a window over tokens with no copying.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        x, w, y = (
            context.make_array(signature.args[n])(context, builder, arguments[n]) for n in (0, 2, 4)
        )
        row, panel, to = arguments[1::2]
        number, vector = row.type, ir.VectorType(ir.FloatType(), LANES)
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{LANES}f32"
        )

        def cell(start: Any, line: Any, length: Any, column: Any) -> Any:
            return builder.gep(start, [builder.add(builder.mul(line, length), column)])

        def as_vector(pointer: Any) -> Any:
            return builder.bitcast(pointer, vector.as_pointer())

        def weights(line: Any) -> list[Any]:
            line = builder.add(builder.mul(panel, w_height), line)
            cells = (cell(w.data, line, number(columns), number(c)) for c in lanes)
            return [builder.load(as_vector(pointer), align=4) for pointer in cells]

        x_width, w_height, y_width = (builder.extract_value(a.shape, 1) for a in (x, w, y))
        inputs, lanes = builder.sub(w_height, number(1)), range(0, columns, LANES)
        bias = weights(inputs)
        sums = [[cgutils.alloca_once_value(builder, b) for b in bias] for _ in range(rows)]
        with cgutils.for_range(builder, inputs) as loop:
            loaded = weights(loop.index)
            for r in range(rows):
                value = builder.load(cell(x.data, builder.add(row, number(r)), x_width, loop.index))
                first = builder.insert_element(vector(None), value, number(0))
                spread = builder.shuffle_vector(
                    first, first, ir.VectorType(ir.IntType(32), LANES)(None)
                )
                for total, weight in zip(sums[r], loaded, strict=True):
                    terms = [spread, weight, builder.load(total)]
                    builder.store(builder.call(multiply_add, terms), total)
        for r in range(rows):
            for total, c in zip(sums[r], lanes, strict=True):
                column = builder.add(builder.mul(panel, number(columns)), number(c))
                target = cell(y.data, builder.add(to, number(r)), y_width, column)
                builder.store(builder.load(total), as_vector(target), align=4)

    def block(typing: Any, x: Any, row: Any, w: Any, panel: Any, y: Any, to: Any) -> Any:
        return types.void(x, types.intp, w, types.intp, y, types.intp), generate

    return intrinsic(block)


multiply_rows = _block_product(ROWS, COLUMNS)
multiply_one_row = _block_product(1, COLUMNS_OF_ONE_ROW)


def affine(x: Matrix, w: Matrix) -> Matrix:
    """The outputs of a packed map, with its padding. The rows of x are a multiple of ROWS."""
    y = np.empty((len(x), len(w) * COLUMNS), np.float32)
    _affine(x, w, y)
    return y


@njit(cache=True)
def _affine(x: Matrix, w: Matrix, y: Matrix) -> None:
    for row in range(0, len(x) - ROWS + 1, ROWS):
        for panel in range(len(w)):
            multiply_rows(x, row, w, panel, y, row)
