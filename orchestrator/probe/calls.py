"""What the target's compiled code did during a step, and whether a gradient came back through it.

    calls.install(libraries)            # before the target is imported
    with calls.Watch(device) as watch:
        ...
    watch.ran, watch.passed_gradient, watch.ops

A call counts when it returns, having made a tensor, changed one, or been given memory by address.
On a GPU it must also launch a kernel, where torch can tell.
"""

import ctypes
import mmap
import numbers
import sys
import threading
from functools import partial

import torch

from . import entries, kernels, tensors
from .entries import install as install
from .outcome import MYPY, NotRun
from .tripwire import Tripwire

if MYPY:
    from collections.abc import Callable
    from typing import Any

    from .protocol import Json
    from .subject import Device

_MANY_CALLS = 1000  # a statistical test makes a million, and watching each would take minutes
_MS_ASYNC = 1
_LIBC = ctypes.CDLL(None)
_POINTERS = (ctypes._Pointer, ctypes.Array, ctypes.Structure, type(ctypes.byref(ctypes.c_int())))
_BACKWARD_FRAMES = ("apply", "apply_boxed", "backward")


class Op(object):
    """One call of an autograd Function or of a compiled function."""

    def __init__(self, name, function, args, kwargs):
        # type: (str, Any, tuple[Any, ...], Json) -> None
        self.name, self.function, self.args, self.kwargs = name, function, args, kwargs
        self.ran = False  # the target's compiled code did work in it, or in its backward
        self.received = False  # a gradient reached its output
        self.passed = False  # it gave an input a gradient
        self.withheld = False  # it gave none to an input that asked for one
        self.unrecorded = False  # autograd was on, and has no record of it


class Watch(object):
    """Observes one stretch of code. `on_op` gets each outermost Op before it is called."""

    def __init__(self, device, on_op=None):
        # type: (Device, Callable[[Op], None] | None) -> None
        self._device, self._on_op = device, on_op
        self._local = threading.local()
        self._all = []  # type: list[Op]
        self._outermost = []  # type: list[Op]
        self._working = set()  # type: set[str]
        self._idle = {}  # type: dict[str, str]
        self._rescued = {}  # type: dict[str, tuple[Any, str]]
        self._launches = kernels.Launches(device.type == "cuda")

    def __enter__(self):
        # type: () -> Watch
        entries.observers.append(self._observe)
        return self

    def __exit__(self, *_):
        # type: (*object) -> None
        entries.observers.pop()

    @property
    def ops(self):
        # type: () -> list[Op]
        """The outermost calls in which the compiled code worked."""
        return [op for op in self._outermost if op.ran]

    @property
    def ran(self):
        # type: () -> bool
        return bool(self._working) and not self._launches.ruled_out

    @property
    def passed_gradient(self):
        # type: () -> bool
        return self.ran and any(op.ran and op.passed for op in self._all)

    @property
    def withheld_gradient(self):
        # type: () -> bool
        """Whether an op may have cut the graph."""
        return any(
            op.withheld or op.unrecorded or op.name.startswith(entries.SCRIPT) for op in self.ops
        )

    def blocking(self):
        # type: () -> list[str]
        """The ops that were given a gradient, and never passed one on."""
        given = {op.name for op in self._all if op.ran and op.received}
        return sorted(given - {op.name for op in self._all if op.passed})

    def bypassed(self):
        # type: () -> list[tuple[str, str]]
        """The functions that raised every time, each with its error."""
        return sorted((n, each[1]) for n, each in self._rescued.items() if n not in self._working)

    def require_ran(self):
        # type: () -> None
        if not entries.libraries:
            return
        for name, error in self.bypassed():
            reason = "{} raised every time, and the step went on without it: {}"
            raise NotRun(reason.format(name, error), "fallback")
        if self._idle and not self._working:
            reasons = sorted("{} {}".format(*each) for each in self._idle.items())
            raise NotRun("the op did no work: " + "; ".join(reasons), "fallback")
        if not self._working:
            raise NotRun("the step never reached the target's compiled code")
        if self._launches.ruled_out:
            raise NotRun("the op ran, but launched no kernel of its own on the GPU", "fallback")

    def _observe(self, kind, name, function, args, kwargs):
        # type: (str, str, Any, tuple[Any, ...], Json) -> Any
        stack = vars(self._local).setdefault("stack", [])
        if len(self._all) > _MANY_CALLS and not stack and self._is_settled(name, [args, kwargs]):
            return function(*args, **kwargs)
        op = Op(name, function, args, kwargs)
        outermost = not stack
        if outermost and self._on_op:
            self._on_op(op)
        sources = [_node(tensor) for tensor in tensors.within([args, kwargs])]
        stack.append(op)
        try:
            if kind == entries.FUNCTION:
                result = function(*args, **kwargs)
            else:
                result = self._call_compiled(op, stack, kind == entries.DISPATCHED)
        finally:
            stack.pop()
            op.args, op.kwargs = (), {}  # or a long test would hold every tensor
        self._all.append(op)
        if outermost and not _in_backward_of():
            self._outermost.append(op)
        if op.ran or kind == entries.FUNCTION:
            _follow_gradient(op, tensors.within(result), sources)
        return result

    def _is_settled(self, name, arguments):
        # type: (str, Any) -> bool
        """Whether one more call has nothing to show."""
        return name in self._working and not any(t.requires_grad for t in tensors.within(arguments))

    def _call_compiled(self, op, stack, dispatched):
        # type: (Op, list[Op], bool) -> Any
        known = op.name in self._working
        arguments = _leaves([op.args, op.kwargs])
        given = tensors.within(arguments)
        before = [] if known else [_content(tensor) for tensor in given]
        call = partial(op.function, *op.args, **op.kwargs)
        tripwire = Tripwire(entries.libraries)
        if dispatched and not known:
            call = partial(tripwire.around, call)
        caller = sys._getframe(4)
        try:
            result = self._launches.during(op.name, call)
        except Exception as error:
            if given or any(map(_is_memory, arguments)):
                self._rescued[op.name] = caller, repr(error)
            self._idle[op.name] = "raised " + repr(error)
            raise
        if dispatched and not (known or tripwire.tripped):
            return result
        idle = None if known else self._why_idle(arguments, before, result)
        if idle:
            self._idle[op.name] = idle
            return result
        self._working.add(op.name)
        # One kernel that stands in for another is still the target's own.
        self._rescued = {n: each for n, each in self._rescued.items() if each[0] is not caller}
        for each in stack + _in_backward_of():
            each.ran = True
        return result

    def _why_idle(self, arguments, before, result):
        # type: (list[Any], list[Any], Any) -> str | None
        if not isinstance(result, bool) and any(map(_is_memory, arguments)):
            return None
        given = tensors.within(arguments)
        made = [t for t in tensors.within(result) if t.numel() and not any(t is g for g in given)]
        changed = (not _same(old, _content(tensor)) for old, tensor in zip(before, given))
        if not (made or any(changed) or (given and any(map(_is_array, _leaves(result))))):
            return "neither made nor changed a tensor"
        if not any(map(self._device.holds, given + made)):
            return "was given no tensor on " + self._device
        return None


def _node(tensor):
    # type: (torch.Tensor) -> Any
    """Its place in autograd's graph. Under vmap, that of the batch."""
    functorch = getattr(torch._C, "_functorch", None)  # type: Any
    while hasattr(functorch, "is_batchedtensor") and functorch.is_batchedtensor(tensor):
        tensor = functorch.get_unwrapped(tensor)
    return tensor.grad_fn


def _follow_gradient(op, outputs, sources):
    # type: (Op, list[torch.Tensor], list[Any]) -> None
    """Hook the graph that the call added: where it starts, and where it meets the inputs."""
    first = [node for node in map(_node, outputs) if node is not None and node not in sources]
    op.unrecorded = torch.is_grad_enabled() and not first
    nodes = list(set(first))
    for node in nodes:
        onward = [child for child, _ in node.next_functions]
        ends = [c is not None and (c in sources or hasattr(c, "variable")) for c in onward]
        if node in first or any(ends):
            node.register_hook(partial(_on_gradient, op, node in first, ends))
        if isinstance(node, torch._C._FunctionBase) and node in first:
            vars(node).setdefault("torchmatrix_op", op)
        inner = {child for child, end in zip(onward, ends) if child is not None and not end}
        nodes.extend(inner.difference(nodes))


def _on_gradient(op, is_first, ends, of_inputs, of_outputs):
    # type: (Op, bool, list[bool], tuple[Any, ...], tuple[Any, ...]) -> None
    if op.ran and not op.passed:
        given = [_is_nonzero(gradient) for gradient, end in zip(of_inputs, ends) if end]
        op.received = op.received or (is_first and any(map(_is_nonzero, of_outputs)))
        op.passed = any(given)
        op.withheld = not all(given)


def _in_backward_of():
    # type: () -> list[Op]
    """The Function whose backward is running on this thread, if any."""
    frame = sys._getframe()  # type: Any
    while frame:
        code = frame.f_code
        if code.co_name in _BACKWARD_FRAMES and code.co_argcount:
            context = frame.f_locals.get(code.co_varnames[0])
            if isinstance(context, torch._C._FunctionBase) and hasattr(context, "torchmatrix_op"):
                return [context.torchmatrix_op]
        frame = frame.f_back
    return []


def _is_nonzero(gradient):
    # type: (torch.Tensor | None) -> bool
    content = None if gradient is None else _content(gradient)
    return content is not None and tensors.largest(content) != 0


def _content(tensor):
    # type: (torch.Tensor) -> torch.Tensor | None
    if type(tensor).__module__.startswith("torch._"):  # a fake one, under opcheck or torch.compile
        return None
    try:
        numbers = tensors.values(tensor)
        numbers[numbers != numbers] = 1  # uninitialised memory holds NaNs, which equal nothing
        return numbers
    except (RuntimeError, TypeError):  # batched or quantised
        return None


def _same(one, other):
    # type: (torch.Tensor | None, torch.Tensor | None) -> bool
    return one is None or other is None or bool(torch.equal(one, other))


def _leaves(value):
    # type: (Any) -> list[Any]
    if isinstance(value, (tuple, list, dict)):
        items = value.values() if isinstance(value, dict) else value
        return [leaf for item in items for leaf in _leaves(item)]
    return [value]


def _is_array(value):
    # type: (Any) -> bool
    """NumPy's, DLPack's and cffi's ways to hold a tensor's memory."""
    kind = type(value)
    return (
        kind.__name__ in ("ndarray", "memoryview", "PyCapsule")
        or kind.__module__ == "_cffi_backend"
    )


def _is_memory(value):
    # type: (Any) -> bool
    if isinstance(value, ctypes._SimpleCData):
        value = value.value
    if isinstance(value, numbers.Integral):
        page = ctypes.c_void_p(int(value) - int(value) % mmap.PAGESIZE)
        return bool(_LIBC.msync(page, 1, _MS_ASYNC) == 0)  # it fails where nothing is mapped
    return isinstance(value, _POINTERS) or _is_array(value) or hasattr(value, "_as_parameter_")
