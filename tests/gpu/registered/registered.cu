// x ** 3 as a registered operator, with its backward in C++.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/csrc/autograd/custom_function.h>
#include <torch/library.h>

namespace {

__global__ void cube_kernel(const double* x, double* out, int64_t count) {
  const int64_t i = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < count) out[i] = x[i] * x[i] * x[i];
}

struct Cube : torch::autograd::Function<Cube> {
  static at::Tensor forward(torch::autograd::AutogradContext* context, const at::Tensor& x) {
    context->save_for_backward({x});
    const auto wide = x.to(at::kDouble).contiguous();
    if (!x.is_cuda()) return wide.pow(3).to(x.scalar_type());
    const c10::cuda::CUDAGuard guard(x.device());
    auto out = at::empty_like(wide);
    cube_kernel<<<(x.numel() + 255) / 256, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        wide.data_ptr<double>(), out.data_ptr<double>(), x.numel());
    return out.to(x.scalar_type());
  }

  static torch::autograd::variable_list backward(
      torch::autograd::AutogradContext* context, torch::autograd::variable_list gradients) {
    const auto x = context->get_saved_variables()[0];
    return {gradients[0] * x * x * 3};
  }
};

}  // namespace

TORCH_LIBRARY(gpu_proof, library) {
  library.def("cube", [](const at::Tensor& x) { return Cube::apply(x); });
}
