"""Looking at a student's function: is it written, what does it call, where did it fail."""

import ast
import dis
import inspect
import linecache
import traceback
from collections.abc import Callable
from types import CodeType
from typing import Any

import numpy as np

_MESSAGE_LIMIT = 300


class NoKeyboard(Exception):
    """An answer asked for typed input."""


def is_stub(definition: ast.FunctionDef) -> bool:
    """Whether a `def` holds nothing but a docstring and placeholders."""
    return all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        or (isinstance(line, ast.Raise) and "NotImplementedError" in ast.unparse(line))
        for line in definition.body
    )


def is_unwritten(function: Callable[..., Any]) -> bool:
    code = getattr(function, "__code__", None)
    return code is not None and _is_stub_code(code)


def _is_stub_code(code: CodeType) -> bool:
    if set(code.co_names) - {"NotImplementedError"} or code.co_name == "<lambda>":
        return False
    try:
        cell = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return False
    definitions = (node for node in ast.walk(cell) if isinstance(node, ast.FunctionDef))
    return any(node.lineno == code.co_firstlineno and is_stub(node) for node in definitions)


def stray_globals(function: Callable[..., Any]) -> list[str]:
    """The notebook's variables that the function reads, probably by mistake: an array in place
    of an argument or, in a question, a letter that lacks its quotes."""
    if not inspect.isfunction(function):
        return []
    code, namespace = function.__code__, function.__globals__
    if code.co_argcount:
        names = [name for name in _names(code) if isinstance(namespace.get(name), np.ndarray)]
    else:
        names = [name for name in _names(code) if len(name) == 1 and name in namespace]
    return sorted(_global_reads(code).intersection(names)) if names else []


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(c) for c in code.co_consts if isinstance(c, CodeType)))


def _global_reads(code: CodeType) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    return names.union(*(_global_reads(c) for c in code.co_consts if isinstance(c, CodeType)))


def describe_error(error: BaseException, function: Callable[..., Any]) -> tuple[str, str]:
    """A sentence that points at the student's own line, and the stub that was reached, if any."""
    namespace = getattr(inspect.unwrap(function), "__globals__", None)
    own = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is namespace]
    what = f"{type(error).__name__}: {error}".rstrip(": ")[:_MESSAGE_LIMIT].replace("`", "'")
    if not own:
        return f"calling it raised `{what}`. Keep the `def` line as it was given.", ""
    frame, number = own[-1]
    code = frame.f_code
    line = linecache.getline(code.co_filename, number).strip()[:_MESSAGE_LIMIT].replace("`", "'")
    if isinstance(error, NotImplementedError) and "NotImplementedError" in line:
        if _is_stub_code(code):
            return "", code.co_name
        return f"line {number} of `{code.co_name}` still says `{line}`. Delete that line.", ""
    name = code.co_qualname.split(".")[0]
    if isinstance(error, NoKeyboard):
        return f"line {number} of `{name}`, `{line}`, waits for someone to type.", ""
    return f"line {number} of `{name}`, `{line}`, raised `{what}`.", ""
