"""x ** 3, compiled on first use."""

import torch
from torch.utils.cpp_extension import load_inline

KERNEL = """
#include <c10/cuda/CUDAGuard.h>

__global__ void power_kernel(const double* x, double* out, int exponent, int64_t count) {
  const int64_t i = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < count) out[i] = pow(x[i], exponent);
}

at::Tensor power(at::Tensor x, int exponent) {
  if (!x.is_cuda()) return x.pow(exponent);
  const c10::cuda::CUDAGuard guard(x.device());
  auto out = at::empty_like(x);
  power_kernel<<<(x.numel() + 255) / 256, 256>>>(
      x.data_ptr<double>(), out.data_ptr<double>(), exponent, x.numel());
  return out;
}
"""
OPS = load_inline("cube_ops", "at::Tensor power(at::Tensor, int);", KERNEL, functions=["power"])


class Cube(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return OPS.power(x.double().contiguous(), 3).to(x)

    @staticmethod
    def backward(ctx, gradient):
        (x,) = ctx.saved_tensors
        return gradient * 3 * OPS.power(x.double().contiguous(), 2).to(x)


cube = Cube.apply
