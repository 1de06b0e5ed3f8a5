"""`--form`: a `ttt.Form(...)` typed on the command line. It is read, and never run."""

import argparse
import ast
import re
from math import nan, prod
from typing import TYPE_CHECKING, Any

from ttt.checks import check_options, is_whole, quote
from ttt.node import MAX_CELLS

if TYPE_CHECKING:
    from ttt.classroom.forms import Form

MAX_CHARACTERS = 20_000
EXAMPLE = "\"ttt.Form([[' '] * 3] * 3, x='X', o='O')\""


def add_form_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--form", help=f"how the students write a board, as in {EXAMPLE}")


def form_from(args: argparse.Namespace) -> "Form | None":
    return None if args.form is None else read_form(args.form)


def read_form(text: str) -> "Form":
    """A form from its line of code, with or without the `ttt.Form( )` round the arguments."""
    from ttt.classroom.forms import Form
    from ttt.classroom.notation import DEFAULTS

    try:
        call = _form_call(text.strip())
        [empty] = map(_value, call.args)
        settings = {str(keyword.arg): _value(keyword.value) for keyword in call.keywords}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError, OverflowError):
        raise ValueError(
            f"Cannot read --form {quote(text)}. It is not run as code, so write the empty board "
            f"and the marks as plain values, as in {EXAMPLE}."
        ) from None
    check_options(settings, list(DEFAULTS))
    return Form(empty, **settings)


def _form_call(text: str) -> ast.Call:
    if len(text) > MAX_CHARACTERS:
        raise ValueError
    arguments = text.removeprefix("ttt.").removeprefix("Form")
    line = f"Form({text})" if arguments == text else f"Form{arguments}"
    match ast.parse(line, mode="eval").body:
        case ast.Call(func=ast.Name(id="Form")) as call:
            return call
    raise ValueError


def _value(node: ast.expr) -> Any:
    """A literal, which may be repeated with *, or an array of them."""
    match node:
        case ast.List(elts=items):
            return list(map(_value, items))
        case ast.Tuple(elts=items):
            return tuple(map(_value, items))
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            return _repeated(_value(left), _value(right))
        case ast.Attribute(value=ast.Name(id="np" | "numpy"), attr="nan"):
            return nan
        case ast.Call(func=ast.Attribute(value=ast.Name(id="np" | "numpy"), attr=maker)):
            return _array(maker, node)
    return ast.literal_eval(node)


def _repeated(part: Any, times: Any) -> Any:
    if not isinstance(part, list | tuple | str) or not is_whole(times):
        raise ValueError
    if (len(part) if isinstance(part, str) else _count(part)) * times > MAX_CELLS + 1:
        raise ValueError
    return part * times


def _count(part: Any) -> int:
    return sum(map(_count, part)) if isinstance(part, list | tuple) and part else 1


def _array(maker: str, call: ast.Call) -> Any:
    import numpy as np

    first, *rest = map(_value, call.args)
    options = {str(each.arg): _type_name(each.value) for each in call.keywords}
    check_options(options, ["dtype"])
    if maker == "array" and not rest:
        return np.array(first, dtype=options.get("dtype"))
    shape = [first] if is_whole(first) else first
    if not all(map(is_whole, shape)) or prod(shape) > MAX_CELLS + 1:
        raise ValueError
    if maker == "zeros" and not rest:
        return np.zeros(shape, dtype=options.get("dtype"))
    if maker == "full" and len(rest) == 1:
        return np.full(shape, rest[0], dtype=options.get("dtype"))
    raise ValueError


def _type_name(node: ast.expr) -> str:
    """A dtype such as int or "<U2"; never one so wide that the array would be huge."""
    name = node.id if isinstance(node, ast.Name) else ast.literal_eval(node)
    if not isinstance(name, str) or not re.fullmatch("<?[A-Za-z]{1,6}[0-9]{0,2}", name):
        raise ValueError
    return name
