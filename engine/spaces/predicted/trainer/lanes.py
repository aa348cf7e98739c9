"""Several floats as one Numba value, with `+ - * /`, `smaller` and `larger`.

They are plain LLVM vectors, so the same code becomes AVX on x86 and NEON on Arm. Small tables go
four at a time, and rows of weights `WIDE` at a time: as many as the processor's registers hold.
Offsets count floats from the start of a C-ordered array and are not checked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

# Numba keys its cache on these same features.
WIDE = 16 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 8
_INDEX = ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"Lanes{count}")


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _vector(numba_type.count))


def _vector(count: int) -> Any:
    return ir.VectorType(ir.FloatType(), count)


def aligned_zeros(*shape: int) -> NDArray[np.float32]:
    """Zeros that start on a cache line, the last axis padded to two or more wide values."""
    shape = (*shape[:-1], max(2, -(-shape[-1] // WIDE)) * WIDE)
    size = int(np.prod(shape))
    memory = np.zeros(size + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + size].reshape(shape)


def _address(context: Any, builder: Any, signature: Any, args: Any, pointee: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), pointee.as_pointer())


def _shuffle(builder: Any, a: Any, b: Any, order: Any) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_INDEX, len(order)), list(order)))


def _repeated(builder: Any, single: Any, count: int) -> Any:
    first = builder.insert_element(_vector(count)(ir.Undefined), single, _INDEX(0))
    return _shuffle(builder, first, first, [0] * count)


def _folded(builder: Any, value: Any, count: int) -> Any:
    """The upper half added to the lower, until so many lanes are left."""
    while (size := value.type.count) > count:
        halves = range(size // 2), range(size // 2, size)
        value = builder.fadd(*(_shuffle(builder, value, value, half) for half in halves))
    return value


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def _makers(count: int) -> tuple[Any, Any, Any]:
    """`load` reads so many floats, `spread` puts one float in every lane, and `zero` is zeros."""

    @intrinsic
    def load(typing: Any, array: Any, offset: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            address = _address(context, builder, signature, args, _vector(count))
            return builder.load(address, align=4)

        return LanesType(count)(array, types.intp), build

    @intrinsic
    def spread(typing: Any, array: Any, offset: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            address = _address(context, builder, signature, args, ir.FloatType())
            return _repeated(builder, builder.load(address), count)

        return LanesType(count)(array, types.intp), build

    @intrinsic
    def zero(typing: Any) -> Any:
        return LanesType(count)(), lambda *_: _vector(count)([0.0] * count)

    return load, spread, zero


load, spread, zero = _makers(4)
load_wide, spread_wide, zero_wide = _makers(WIDE)


@intrinsic
def store(typing: Any, array: Any, offset: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, args[2].type), align=4)

    return types.void(array, types.intp, value), build


@intrinsic
def prefetch(typing: Any, array: Any, offset: Any) -> Any:
    """Ask the processor to start fetching a cache line that will soon be read."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, *map(_INDEX, (0, 3, 1)))

    return types.void(array, types.intp), build


@intrinsic
def count_bits(typing: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.uint64), build


@intrinsic
def sums(typing: Any, eight: Any) -> Any:
    """Lane `i` of the result is the sum of the lanes of `eight[i]`."""
    count = eight.dtype.count
    fours = range(0, count, 4)
    # Each stage makes one value of two, by shuffles that x86 and Arm have instructions for.
    ones = [at + lane for at in fours for lane in (0, count, 1, count + 1)]
    twos = [at + lane for at in fours for lane in (0, 1, count, count + 1)]
    even = [at + start + lane for at in fours[::2] for start in (0, count) for lane in range(4)]

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts = cgutils.unpack_tuple(builder, args[0])
        for left, apart in ((ones, 2), (twos, 2), (even, 4)):
            right = [lane + apart for lane in left]
            parts = [
                builder.fadd(_shuffle(builder, a, b, left), _shuffle(builder, a, b, right))
                for a, b in zip(parts[::2], parts[1::2], strict=True)
            ]
        return _folded(builder, parts[0], 8)

    return LanesType(8)(eight), build


@intrinsic
def total(typing: Any, value: Any) -> Any:
    """The sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(_folded(builder, args[0], 1), _INDEX(0))

    return types.float32(value), build


@intrinsic
def copysign(typing: Any, size: Any, sign: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.copysign.v{size.count}f32", args[0].type, *args)

    return size(size, sign), build


def _define(function: Callable[..., Any], instruction: str) -> None:
    """Give Lanes an operator; a plain number on either side stands for itself in every lane."""

    @intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        result = a if isinstance(a, LanesType) else b

        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            def as_lanes(value: Any, kind: Any) -> Any:
                if kind == result:
                    return value
                single = context.cast(builder, value, kind, types.float32)
                return _repeated(builder, single, result.count)

            operands = list(map(as_lanes, args, signature.args))
            if instruction in "<>":
                return builder.select(builder.fcmp_ordered(instruction, *operands), *operands)
            return getattr(builder, instruction)(*operands, flags=["contract"])  # fuses a * b + c

        return result(a, b), build

    @overload(function)
    def choose(a, b):  # type: ignore[no-untyped-def]
        return (lambda a, b: apply(a, b)) if LanesType in (type(a), type(b)) else None


def smaller(a: Any, b: Any) -> Any:
    return np.minimum(a, b)


def larger(a: Any, b: Any) -> Any:
    return np.maximum(a, b)


_define(operator.add, "fadd")
_define(operator.iadd, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
_define(smaller, "<")
_define(larger, ">")
