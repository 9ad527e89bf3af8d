"""Calling a learner's validator, which may print, raise or never return."""

import contextlib
import copy
import ctypes
import inspect
import io
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

Validator: TypeAlias = Callable[[Any], object]
Reply: TypeAlias = dict[str, object]

_LONGEST_ANSWER = 200
_GIVEN_TYPES = re.compile(r"\b(int|int64|str|list|ndarray)\b")
_SIZE_NAMES = ("n", "size")
_CHECKING_WORDS = ("valid", "check", "solved", "correct", "verify")
# A loop may catch what is raised in it, so that is raised several times.
_INTERRUPTIONS = 20


def function_of_a_grid(fn: Any) -> tuple[str, Validator]:
    """What the user calls a validator, and the validator as a function of one grid."""
    if inspect.isclass(fn):
        return _method_of(fn, _checking_method(fn))
    if inspect.ismethod(fn) and type(fn.__self__).__name__ == "Solution":
        # LeetCode makes a new Solution for each grid.
        owner, method = fn.__self__, fn.__name__
        return f"Solution().{method}", lambda grid: _call(
            getattr(copy.deepcopy(owner), method), grid
        )
    if not callable(fn):
        if type(fn).__name__ == "Solution":
            return function_of_a_grid(getattr(fn, _checking_method(type(fn))))
        raise TypeError("pass the function itself, as in examine(is_valid), without calling it")
    needs = _needs(fn)
    if needs[:1] == ["self"]:
        return _method_of(_class_with(fn), fn.__name__)
    _refuse_other_needs(needs)
    name = getattr(fn, "__name__", "")
    return name if name.isidentifier() else "fn", lambda grid: _call(fn, grid)


def _needs(fn: Callable[..., object]) -> list[str]:
    """The names of the arguments that it must be given."""
    try:
        parameters = inspect.signature(fn).parameters.values()
    except ValueError:
        return ["grid"]
    return [it.name for it in parameters if it.default is it.empty and it.kind != it.VAR_KEYWORD]


def _refuse_other_needs(needs: list[str]) -> None:
    if any(name.lower() not in _SIZE_NAMES for name in needs[1:]):
        raise TypeError(
            f"the validator takes ({', '.join(needs)}), but the exam gives only a whole grid; "
            "wrap it, as in examine(lambda grid: ...)"
        )


def _call(fn: Callable[..., object], grid: object) -> object:
    return fn(grid, *(9 for _ in _needs(fn)[1:]))


def _checking_method(owner: type) -> str:
    """The method of a class that checks a whole grid: one that no other method calls."""
    methods = {
        name: method
        for name, method in inspect.getmembers(owner, inspect.isroutine)
        if not name.startswith("_") and hasattr(method, "__code__")
    }
    called = {name for method in methods.values() for name in _names_in(method.__code__)}
    outermost = [name for name in methods if name not in called]
    checking = [name for name in outermost if any(it in name.lower() for it in _CHECKING_WORDS)]
    for names in ([name for name in methods if name == "isValidSudoku"], checking, outermost):
        if len(names) == 1:
            return names[0]
    raise TypeError(f"say which method checks a grid, as in examine({owner.__name__}.is_valid)")


def _names_in(code: Any) -> Iterator[str]:
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _names_in(inner)


def _class_with(method: Any) -> type:
    known = [*getattr(method, "__globals__", {}).values(), *reversed(object.__subclasses__())]
    for owner in filter(inspect.isclass, known):
        if vars(owner).get(method.__name__) is method:
            return owner
    raise TypeError("pass the method of an object, as in examine(Solution().isValidSudoku)")


def _method_of(owner: type, name: str) -> tuple[str, Validator]:
    """A method, on a new object for each grid. The grid goes to whichever of the two takes one."""
    label = f"{owner.__name__}.{name}"
    needs = [it for it in _needs(getattr(owner, name)) if it != "self"]
    _refuse_other_needs(needs)
    if not needs:
        return label, lambda grid: getattr(_call(owner, grid), name)()
    if _needs(owner):
        return label, lambda grid: _call(getattr(_call(owner, grid), name), grid)
    return label, lambda grid: _call(getattr(owner(), name), grid)


class _LastLine(io.TextIOBase):
    """Keeps only the end of what is printed, which would otherwise bury the diagnosis."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-_LONGEST_ANSWER:]
        return len(text)

    def take(self) -> str:
        text, self.text = self.text, ""
        return text.strip().rpartition("\n")[2]


class _Interruption(BaseException):
    """Raised inside a validator that has run for too long."""


def replies(fn: Validator, grids: list[Any], arrays: bool, timeout: float | None) -> list[Reply]:
    """What the validator does with each grid, up to one on which it never returns."""
    if arrays:
        import numpy as np

        grids = [np.array(grid) for grid in grids]
    done: list[Reply] = []
    printed, given_up = _LastLine(), threading.Event()

    def work() -> None:
        with contextlib.suppress(_Interruption):
            for grid in grids:
                if not given_up.is_set():
                    done.append(_reply(fn, grid, printed))

    worker = threading.Thread(target=work, daemon=True)
    with contextlib.redirect_stdout(printed):
        worker.start()
        try:
            count = -1
            while worker.is_alive() and count < len(done):
                count = len(done)
                worker.join(timeout)
            frame = sys._current_frames().get(worker.ident or 0)
            if count < len(done) or frame is None:
                return done
            place = _place(traceback.extract_stack(frame))
            text = f"It was still running after {timeout} s, so a loop may never end.{place}"
            return [*done[:count], {"ending": "hung", "text": text}]
        finally:
            given_up.set()
            _interrupt(worker)


def _interrupt(worker: threading.Thread) -> None:
    for _ in range(_INTERRUPTIONS):
        if worker.is_alive():
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(worker.ident or 0), ctypes.py_object(_Interruption)
            )
            worker.join(0.01)


def _reply(fn: Validator, grid: Any, printed: _LastLine) -> Reply:
    before = _snapshot(grid)
    try:
        ending, text = _answer(fn(grid))
    except _Interruption:
        raise
    except BaseException as error:
        ending, text = _exception(error)
    last_line = printed.take()
    text = last_line if ending == "nothing" else text
    text = text.encode(errors="replace").decode()
    return {"ending": ending, "text": text, "changed_the_grid": _snapshot(grid) != before}


def _snapshot(grid: Any) -> str:
    # Comparing grids could raise, if rows have been replaced by arrays.
    return repr(grid.tolist() if hasattr(grid, "tolist") else grid)


def _answer(result: Any) -> tuple[str, str]:
    if result is None:
        return "nothing", ""
    if inspect.isgenerator(result):
        result = list(result)
    # Of `(False, "row 3 has two 7s")`, the answer is the truth value.
    parts = result.values() if isinstance(result, dict) else result
    if isinstance(result, tuple | dict):
        truths = [it for it in parts if type(it).__name__ in ("bool", "bool_")]
        result = truths[0] if len(truths) == 1 else result
    if getattr(result, "shape", None) == ():
        result = result.item()
    return "truthy" if result else "falsy", repr(result)[:_LONGEST_ANSWER]


def _exception(error: BaseException) -> tuple[str, str]:
    frames = traceback.extract_tb(error.__traceback__)
    words = f"{type(error).__name__} ({error})" if str(error) else type(error).__name__
    text = f"It raised {words[:_LONGEST_ANSWER]}.{_place(frames)}"
    if _is_learners(frames[-1]) and (frames[-1].line or "").startswith(("raise", "assert")):
        return "refused", text
    is_about_type = isinstance(error, TypeError | AttributeError) and _GIVEN_TYPES.search(words)
    return "wrong-type" if is_about_type else "raised", text


def _is_learners(frame: traceback.FrameSummary) -> bool:
    is_library = frame.filename.startswith(threading.__file__.removesuffix("threading.py"))
    return not is_library and frame.filename != __file__ and "site-packages" not in frame.filename


def _place(frames: traceback.StackSummary) -> str:
    """The innermost line of the learner's own code."""
    frame = next(filter(_is_learners, reversed(frames)), None)
    if frame is None:
        return ""
    place = f"\nThat was in {frame.name}, at line {frame.lineno} of {frame.filename}"
    return f"{place}:\n    {frame.line}" if frame.line else f"{place}."
