# Rules for Python, applied in this order. port/rules.py says what each field means.
# A rule's `before` and `after` are its test.

- name: torch-six-classes
  says: torch._six lost its aliases for Python 2
  when: {torch: ">=1.9"}
  edits:
    - {refers: torch\._six\.container_abcs, to: collections.abc, add: import collections.abc}
    - {refers: torch\._six\.int_classes, to: int}
    - {refers: torch\._six\.PY2, to: "False"}
    - {refers: torch\._six\.PY3, to: "True"}
    - {refers: torch\._six\.PY37, to: "$[sys.version_info >= (3, 7)]", add: import sys}
  before: |
    import torch
    from torch._six import container_abcs, int_classes
    if torch._six.PY3:
        print("torch._six.PY3")
  after: |
    import torch
    from collections import abc as container_abcs
    int_classes = int
    if True:
        print("torch._six.PY3")

- name: torch-six
  says: torch._six is gone
  when: {torch: ">=2.0"}
  edits:
    - {refers: torch\._six\.string_classes, to: "(str, bytes)"}
    - {refers: torch\._six\.(inf|nan), to: math.$1, add: import math}
    - {refers: torch\._six\.StringIO, to: io.StringIO, add: import io}
    - {refers: torch\._six\.FileNotFoundError, to: builtins.FileNotFoundError, add: import builtins}
    - {match: {pattern: import torch._six}, to: import torch}
    - {match: {pattern: from torch._six import queue}, to: import queue}
    - {refers: torch\._six, unused: import, to: ""}
  before: |
    from torch import _six, nn
    from torch._six import inf, string_classes as text
    limit = _six.nan
  after: |
    import math
    from torch import nn
    text = (str, bytes)
    from math import inf
    limit = math.nan

- name: numpy-aliases
  says: NumPy 1.24 removed its aliases of Python's own types
  when: {python: ">=3.8"}
  edits:
    - {refers: numpy\.(float|int|complex|object|str), to: $1}
    - {refers: numpy\.unicode, to: str}
  before: |
    import numpy as np
    boxes = np.zeros(4, dtype=np.float).astype(np.float32)  # np.float
  after: |
    import numpy as np
    boxes = np.zeros(4, dtype=float).astype(np.float32)  # np.float

# NumPy 2 has these two again.
- name: numpy-bool
  says: NumPy 1.24 to 1.26 have no np.bool or np.long
  log: numpy. has no attribute .(bool|long)\b
  reach: all
  edits: [{refers: numpy\.bool, to: bool}, {refers: numpy\.long, to: int}]
  before: |
    import numpy
    mask = numpy.ones(4, numpy.bool)
  after: |
    import numpy
    mask = numpy.ones(4, bool)

- name: numpy-2
  says: NumPy 2 kept one spelling of each name
  when: {python: ">=3.9", torch: ">=2.3"}
  edits:
    - {refers: numpy\.float_, to: $MODULE.float64}
    - {refers: numpy\.complex_, to: $MODULE.complex128}
    - {refers: numpy\.string_, to: $MODULE.bytes_}
    - {refers: numpy\.unicode_, to: $MODULE.str_}
    - {refers: 'numpy\.(?:Inf|Infinity|infty|PINF)', to: $MODULE.inf}
    - {refers: 'numpy\.(?:NaN|NAN)', to: $MODULE.nan}
    - {refers: numpy\.product, to: $MODULE.prod}
  before: |
    import numpy as np
    best = np.float_(-np.Inf)
  after: |
    import numpy as np
    best = np.float64(-np.inf)

- name: collections-abc
  says: Python 3.10 keeps the abstract classes only in collections.abc
  when: {python: ">=3.10"}
  keeps: {python: ">=3"}
  edits:
    - refers: collections\.((?:Mutable)?(?:Mapping|Sequence|Set)|Iterable|Iterator|Callable|Sized)
      to: collections.abc.$1
      add: import collections.abc
  before: |
    """Shapes."""
    import collections
    from collections import OrderedDict, Mapping
    many = isinstance(size, collections.Iterable)
  after: |
    """Shapes."""
    import collections.abc
    import collections
    from collections.abc import Mapping
    from collections import OrderedDict
    many = isinstance(size, collections.abc.Iterable)

- name: async-argument
  says: async is a keyword from Python 3.7, and torch's argument is non_blocking
  when: {python: ">=3.7"}
  edits:
    - match: {kind: identifier, regex: ^async$, inside: {kind: keyword_argument, field: name}}
      to: non_blocking
  before: |
    x = x.cuda(async=True)
  after: |
    x = x.cuda(non_blocking=True)

- name: legacy-function
  says: an autograd.Function needs a static forward, and is called through apply
  when: {torch: ">=1.5"}
  edits: [{code: legacy_function}]
  before: |
    from torch.autograd import Function

    class Scale(Function):
        def __init__(self, factor):
            self.factor = factor

        def forward(self, x):
            return x * self.factor

        def backward(self, grad):
            return grad * self.factor
  after: |
    from torch.autograd import Function

    class Scale(object):
        def __init__(self, factor):
            self.factor = factor

        def __call__(self, x):
            return _Scale.apply(x, vars(self))


    class _Scale(Function):
        @staticmethod
        def forward(self, x, settings):
            vars(self).update(settings)
            return x * self.factor

        @staticmethod
        def backward(self, grad):
            return grad * self.factor, None

- name: apex-amp
  says: apex.amp's decorators have an equal in torch
  when: {torch: ">=1.6"}
  keeps: {torch: ">=1.6"}
  log: No module named .apex|cannot import name .amp. from .apex
  reach: all
  caution: The inputs are now cast under torch.autocast, and no longer under apex's amp.initialize.
  edits:
    - refers: apex\.amp\.float_function
      to: torch.cuda.amp.custom_fwd(cast_inputs=torch.float32)
      add: import torch
    - refers: apex\.amp\.half_function
      to: torch.cuda.amp.custom_fwd(cast_inputs=torch.float16)
      add: import torch
    - {refers: apex(\.amp)?, unused: import, to: ""}
  before: |
    from apex import amp
    from . import _C

    nms = amp.float_function(_C.nms)
  after: |
    import torch
    from . import _C

    nms = torch.cuda.amp.custom_fwd(cast_inputs=torch.float32)(_C.nms)

- name: mask-subtraction
  says: a comparison gives a bool mask, which is inverted with ~
  when: {torch: ">=1.2"}
  log: Subtraction, the .-. operator, with a bool tensor
  reach: line
  caution: The result is a bool mask, where it was uint8, so adding two such masks is now an `or`.
  edits:
    - match: {pattern: 1 - $MASK}
      where: {MASK: {not: {regex: '^[\d.]+$|\.(float|double|half|long|int)\(\)$'}}}
      to: ~$(MASK)
  before: |
    kept = x[1 - (x > 0)] * (1 - share.float())
  after: |
    kept = x[~(x > 0)] * (1 - share.float())

- name: byte-masks
  says: a mask must be bool
  when: {torch: ">=1.2"}
  keeps: {torch: ">=1.2"}
  log: only supports boolean masks|expected (mask to be |condition to be a )?[bB]ool(ean)? ?[tT]ensor
  reach: line
  caution: Every value of the mask that is not 0 counts as true.
  edits:
    - match: {pattern: "$X.$METHOD($MASK, $$$REST)"}
      where:
        X: {not: {regex: ^torch$}}
        METHOD: {regex: '^masked_(fill|scatter)_?$'}
        MASK: &not_bool {not: {regex: '\.bool\(\)$'}}
      at: MASK
      to: $(MASK).bool()
    - match: {pattern: $X.masked_select($MASK)}
      where: {MASK: *not_bool}
      at: MASK
      to: $(MASK).bool()
  before: |
    y = x.masked_fill(left | right, 0)
  after: |
    y = x.masked_fill((left | right).bool(), 0)

# Backwards, for a torch that is older than the code.

- name: bool-masks-on-old-torch
  says: before torch 1.2, a mask is uint8
  when: {torch: "<1.2"}
  keeps: {torch: "<1.2"}
  caution: >-
    A uint8 mask adds as a number, a conversion to it wraps at 256, and NumPy reads it as a list of
    positions. Give the smoke file a check(device).
  edits:
    - {refers: torch\.bool, to: $MODULE.uint8}
    - {refers: torch(?:\.cuda)?\.BoolTensor, to: $MODULE.ByteTensor}
    - {match: {pattern: $X.bool()}, in_file: \btorch\b, to: $X.ne(0)}
  before: |
    import torch
    mask = torch.zeros(4, dtype=torch.bool) | x.bool()
  after: |
    import torch
    mask = torch.zeros(4, dtype=torch.uint8) | x.ne(0)

# What only a person can rewrite.

- name: ffi
  says: this extension is written on torch.utils.ffi, which torch 1.0 removed
  when: {torch: ">=1.0"}
  fatal: yes
  edits: [{refers: torch\.utils\.ffi(\.\w+)?}]
  instead: >-
    a C++ extension: at::Tensor for TH's tensors, PYBIND11_MODULE for the headers, and
    torch.utils.cpp_extension for the build
  before: |
    from torch.utils.ffi import create_extension

- name: thnn
  says: torch._thnn is gone
  when: {torch: ">=1.3"}
  edits: [{refers: 'torch\.(_thnn|nn\._functions\.thnn|legacy)(\.\w+)?'}]
  instead: torch.nn.functional
  before: |
    from torch._thnn import type2backend

- name: other-legacy-function
  says: this autograd.Function has no static forward, and is not simple enough to convert
  when: {torch: ">=1.5"}
  edits: [{code: other_legacy_function}]
  instead: static forward(ctx, ...) and backward(ctx, ...) methods, called through apply
  before: |
    import torch
    class Pool(torch.autograd.Function):
        def forward(self, *inputs):
            return self.pool(inputs)

- name: other-torch-six
  says: torch._six is gone
  when: {torch: ">=2.0"}
  edits: [{refers: torch\._six\.\w+}]
  instead: what Python 3 itself has
  before: |
    from torch._six import with_metaclass

- name: old-fft
  says: torch.rfft and torch.irfft are gone
  when: {torch: ">=1.8"}
  edits: [{refers: torch\.i?rfft}]
  instead: torch.fft, whose results are complex tensors
  before: |
    import torch
    spectrum = torch.rfft(x, 2)
