#include <torch/extension.h>

void gate_cuda(at::Tensor values, at::Tensor signs, double slope, at::Tensor out);

// Each value, times `slope` where its sign is negative. That is both the op and its gradient.
at::Tensor gate(at::Tensor values, at::Tensor signs, double slope) {
  AT_CHECK(values.is_contiguous() && signs.is_contiguous(), "the tensors must be contiguous");
  auto out = at::empty_like(values);
  if (values.is_cuda()) {
#ifdef WITH_CUDA
    gate_cuda(values, signs, slope, out);
    return out;
#else
    AT_ERROR("leaky was built without CUDA");
#endif
  }
  AT_DISPATCH_FLOATING_TYPES(values.type(), "gate", [&] {
    auto value = values.data<scalar_t>(), sign = signs.data<scalar_t>();
    for (int64_t i = 0; i < out.numel(); ++i) {
      out.data<scalar_t>()[i] = sign[i] < 0 ? value[i] * slope : value[i];
    }
  });
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("gate", &gate); }
