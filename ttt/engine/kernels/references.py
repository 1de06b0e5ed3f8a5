"""`shared(arrays)`: a lighter way for kernels to pass and index a named tuple of arrays.

numba passes such a tuple as a hundred separate numbers, and guards each index against negative
values and odd strides. Generating all that takes much of the time to compile. A shared tuple is
one pointer, and its arrays read as before: `board.need[side, line]`, `len(board.gap)`. They must
be contiguous and have one or two dimensions, and no index may be negative.
"""

# numba's extension interface has no types.
# mypy: disable-error-code="no-untyped-call, untyped-decorator, override"

import operator
from typing import Any

from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    make_attribute_wrapper,
    models,
    register_model,
    type_callable,
)


class Shared(types.Type):
    def __init__(self, arrays: Any) -> None:
        self.arrays = arrays
        super().__init__(f"Shared({arrays.instance_class.__name__})")


class Plain(types.Type):
    """An array that is only an address and a shape."""

    def __init__(self, dtype: Any, ndim: int) -> None:
        self.dtype, self.ndim = dtype, ndim
        super().__init__(f"Plain({dtype}, {ndim})")


@register_model(Shared)
class _SharedModel(models.PrimitiveModel):
    def __init__(self, manager: Any, shared: Shared) -> None:
        super().__init__(manager, shared, manager[shared.arrays].get_value_type().as_pointer())


@register_model(Plain)
class _PlainModel(models.StructModel):
    def __init__(self, manager: Any, plain: Plain) -> None:
        shape = types.UniTuple(types.intp, plain.ndim)
        super().__init__(manager, plain, [("data", types.CPointer(plain.dtype)), ("shape", shape)])


make_attribute_wrapper(Plain, "shape", "shape")


def _share(typing: Any, arrays: Any) -> Any:
    def copy_to_stack(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    if all(field.layout == "C" for field in arrays if isinstance(field, types.Array)):
        return Shared(arrays)(arrays), copy_to_stack
    return None


shared: Any = intrinsic(_share)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = Shared

    def generic_resolve(self, shared: Shared, name: str) -> Any:
        field = shared.arrays[shared.arrays.fields.index(name)]
        return Plain(field.dtype, field.ndim) if isinstance(field, types.Array) else field


@lower_getattr_generic(Shared)
def _read_field(context: Any, builder: Any, shared: Shared, pointer: Any, name: str) -> Any:
    place = shared.arrays.fields.index(name)
    field = shared.arrays[place]
    if not isinstance(field, types.Array):
        return builder.load(cgutils.gep_inbounds(builder, pointer, 0, place))
    members = map(context.data_model_manager[field].get_field_position, ("data", "shape"))
    parts = [builder.load(cgutils.gep_inbounds(builder, pointer, 0, place, at)) for at in members]
    return cgutils.make_anonymous_struct(builder, parts)


@type_callable(len)
def _length_type(context: Any) -> Any:
    return lambda array: types.intp if isinstance(array, Plain) else None


@lower_builtin(len, Plain)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], [1, 0])


@type_callable(operator.getitem)
def _item_type(context: Any) -> Any:
    def typer(array: Any, index: Any) -> Any:
        if not isinstance(array, Plain):
            return None
        is_row = array.ndim == 2 and isinstance(index, types.Integer)
        return Plain(array.dtype, 1) if is_row else array.dtype

    return typer


@lower_builtin(operator.getitem, Plain, types.Any)
def _read_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _address(context, builder, signature, arguments)
    if isinstance(signature.return_type, Plain):
        shape = cgutils.pack_array(builder, [builder.extract_value(arguments[0], [1, 1])])
        return cgutils.make_anonymous_struct(builder, [address, shape])
    return context.unpack_value(builder, signature.return_type, address)


@type_callable(operator.setitem)
def _write_type(context: Any) -> Any:
    return lambda array, index, value: types.none if isinstance(array, Plain) else None


@lower_builtin(operator.setitem, Plain, types.Any, types.Any)
def _write_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    dtype = signature.args[0].dtype
    value = context.cast(builder, arguments[2], signature.args[2], dtype)
    context.pack_value(builder, dtype, value, _address(context, builder, signature, arguments))
    return context.get_dummy_value()


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where an item, or a row, begins."""
    (plain, kind), (array, index) = signature.args[:2], arguments[:2]
    is_pair = isinstance(kind, types.BaseTuple)
    given = (
        zip(cgutils.unpack_tuple(builder, index), kind, strict=True) if is_pair else [(index, kind)]
    )
    offset, *column = (context.cast(builder, value, of, types.intp) for value, of in given)
    if plain.ndim == 2:
        offset = builder.mul(offset, builder.extract_value(array, [1, 1]))
    if column:
        offset = builder.add(offset, column[0])
    return builder.gep(builder.extract_value(array, 0), [offset], inbounds=True)
