"""A project's own tests, as a smoke step."""

import pytest
import torch
from cube import cube

NEEDS_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=NEEDS_GPU)])
def test_values_and_gradients(device):
    x = torch.linspace(-2, 2, 12, device=device).requires_grad_()
    cube(x).sum().backward()
    assert torch.allclose(cube(x), x**3)
    assert torch.allclose(x.grad, 3 * x**2)
