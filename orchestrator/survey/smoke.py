"""The smoke file that a user fills in. As written it is `not-run`, so it cannot pass."""

from pathlib import PurePosixPath

from orchestrator.survey.model import DraftTarget, Wrapper

_TEMPLATE = '''\
"""The smoke step of {name}: a small model that calls the op, for torchmatrix to train."""

import unittest


def build(device):
    """Return (model, inputs): an nn.Module that calls the op, and a tuple of tensors."""
{body}
    raise unittest.SkipTest("fill in build(device) in {path}")


# Optional:
#
# def loss(output):     # by default, the mean square of the floating outputs
#     return output.sum()
#
# def check(device):    # assert values that you know, to catch an op that is silently wrong
#     assert ...
'''
_GENERIC = """\
    # Replace the last line with something like this:
    #
    #     import torch
    #     from my_package import MyOp
    #
    #     model = torch.nn.Sequential(torch.nn.Linear(8, 8), MyOp()).to(device)
    #     return model, (torch.randn(4, 8, device=device),)"""
_INSTRUCTION = """\
    import torch
    from {module} import {name}

    # Replace the last line with these, and give each name a value. An input is a tensor such as
    # torch.randn(4, 8, device=device, requires_grad=True).
    #
"""
_MODULE = """\
    #     model = {call}.to(device)
    #     return model, ({inputs})"""
_FUNCTION = """\
    #     class Model(torch.nn.Module):
    #         def forward(self, *inputs):
    #             return {call}(*inputs)
    #
    #     return Model(), ({inputs})"""


def smoke_path(target: DraftTarget) -> PurePosixPath:
    """Relative to the matrix. The prefix keeps it from shadowing the package that it imports."""
    return PurePosixPath("smoke", f"smoke_{target.name}.py")


def smoke_text(target: DraftTarget) -> str:
    return _TEMPLATE.format(name=target.name, path=smoke_path(target), body=_body(target.wrapper))


def _body(wrapper: Wrapper | None) -> str:
    if wrapper is None:
        return _GENERIC
    if not wrapper.name:
        return f"    import {wrapper.module}\n\n{_GENERIC}"
    required = [name for name, default in wrapper.inputs if default is None]
    optional = [f"{name}={default}" for name, default in wrapper.inputs if default is not None]
    template = _INSTRUCTION + (_MODULE if wrapper.is_module else _FUNCTION)
    text = template.format(
        module=wrapper.module,
        name=wrapper.name,
        call=_ascii(wrapper.call),
        inputs=_ascii(", ".join(required)) + ("," if len(required) == 1 else ""),
    )
    return text + (f"\n    #\n    # More inputs: {_ascii(', '.join(optional))}" if optional else "")


def _ascii(text: str) -> str:
    """Python 2 reads nothing else, even in a comment."""
    return text.encode("unicode_escape").decode()
