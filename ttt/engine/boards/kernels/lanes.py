"""`Lanes`: eight 64-bit integers that a kernel works on at once, as numpy would on an array.

LLVM turns each operation into the widest instructions that the processor has. A plain integer
stands for itself in every lane, and a comparison gives -1 (all bits) or 0 in each.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

from ttt.engine.boards.arrays import LANES

Lanes = Any

# Kernels call an intrinsic without its first argument, which a type checker cannot know.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic
lower_builtin: Callable[..., Callable[[Any], Callable[..., Any]]] = extending.lower_builtin

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)


class _LanesType(types.Type):
    """What numba knows lanes as."""


_LANES = _LanesType("Lanes")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)  # type: ignore[no-untyped-call]


def _pack(builder: Any, words: list[Any]) -> Any:
    vector = _VECTOR(ir.Undefined)
    for lane, word in enumerate(words):
        vector = builder.insert_element(vector, word, _WORD(lane))
    return vector


def _unpack(builder: Any, vector: Any) -> list[Any]:
    return [builder.extract_element(vector, _WORD(lane)) for lane in range(LANES)]


def _spread(builder: Any, value: Any) -> Any:
    return value if value.type == _VECTOR else _pack(builder, [value] * LANES)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [each.type for each in arguments])
    function = builder.module.declare_intrinsic(f"llvm.{name}.v{LANES}i64", fnty=kind)
    return builder.call(function, arguments)


def _define(function: Callable[..., Any], build: Callable[[Any, Any, Any], Any]) -> None:
    """Let an operator take lanes on either side, or on both."""

    @extending.type_callable(function)
    def result_type(_: Any) -> Any:
        return lambda left, right: _LANES if _LANES in (left, right) else None

    @lower_builtin(function, _LanesType, _LanesType)
    @lower_builtin(function, _LanesType, types.Integer)
    @lower_builtin(function, types.Integer, _LanesType)
    def generate(_: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return build(builder, *(_spread(builder, each) for each in arguments))


def _comparison(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, *sides: builder.sext(builder.icmp_signed(sign, *sides), _VECTOR)


for _plain, _in_place, _build in [
    (operator.and_, operator.iand, ir.IRBuilder.and_),
    (operator.or_, operator.ior, ir.IRBuilder.or_),
    (operator.xor, operator.ixor, ir.IRBuilder.xor),
    (operator.add, operator.iadd, ir.IRBuilder.add),
    (operator.sub, operator.isub, ir.IRBuilder.sub),
    (operator.mul, operator.imul, ir.IRBuilder.mul),
    (operator.lshift, operator.ilshift, ir.IRBuilder.shl),
    (operator.rshift, operator.irshift, ir.IRBuilder.ashr),
]:
    _define(_plain, _build)
    _define(_in_place, _build)
_define(operator.eq, _comparison("=="))
_define(operator.ne, _comparison("!="))
_define(operator.lt, _comparison("<"))
_define(operator.ge, _comparison(">="))


@extending.type_callable(operator.invert)
def _inverse_type(_: Any) -> Any:
    return lambda lanes: _LANES if lanes == _LANES else None


@lower_builtin(operator.invert, _LanesType)
def _invert(_: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.xor(arguments[0], _VECTOR([-1] * LANES))


def _instruction(signature: Any, build: Callable[..., Any]) -> Any:
    """What an intrinsic returns, given a function of the builder and the arguments."""
    return signature, lambda _, builder, __, arguments: build(builder, *arguments)


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""
    return _instruction(_LANES(types.int64), _spread)


@intrinsic
def where(_: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    """In each lane, `then` if the condition is not 0 there."""

    def build(builder: Any, condition: Any, *choices: Any) -> Any:
        holds = builder.icmp_signed("!=", condition, _VECTOR(None))
        return builder.select(holds, *(_spread(builder, each) for each in choices))

    return _instruction(_LANES(_LANES, then, otherwise), build)


@intrinsic
def count(_: Any, bits: Any) -> Any:
    """The bits that are set, in each lane."""
    return _instruction(
        _LANES(_LANES), lambda builder, bits: _call(builder, "ctpop", _VECTOR, bits)
    )


def _reduction(name: str) -> Any:
    """What an intrinsic returns that makes one number of all the lanes."""
    return _instruction(
        types.int64(_LANES),
        lambda builder, lanes: _call(builder, f"vector.reduce.{name}", _WORD, lanes),
    )


@intrinsic
def union(_: Any, bits: Any) -> Any:
    return _reduction("or")


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    return _reduction("add")


@intrinsic
def greatest(_: Any, lanes: Any) -> Any:
    return _reduction("smax")


@intrinsic
def read(_: Any, array: Any, first: Any) -> Any:
    """`array[first : first + LANES]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, array, *arguments)
        return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=8)

    return _LANES(array, types.int64), generate


@intrinsic
def write(_: Any, array: Any, first: Any, lanes: Any) -> Any:
    """`array[first : first + LANES] = lanes`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, array, *arguments[:2])
        builder.store(arguments[2], builder.bitcast(address, _VECTOR.as_pointer()), align=8)

    return types.void(array, types.int64, _LANES), generate


@intrinsic
def take(_: Any, array: Any, indices: Any) -> Any:
    """`array[indices]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        places = _unpack(builder, arguments[1])
        addresses = [_address(context, builder, array, arguments[0], place) for place in places]
        return _pack(builder, [builder.load(address) for address in addresses])

    return _LANES(array, _LANES), generate
