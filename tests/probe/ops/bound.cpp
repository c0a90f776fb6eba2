// An op behind pybind11, as a function, a method, a submodule and a registered operator.
#include <torch/extension.h>

static at::Tensor twice(at::Tensor x) {
  const auto y = x.detach().to(at::kDouble).contiguous().clone();
  for (int64_t i = 0; i < y.numel(); i++) y.data_ptr<double>()[i] *= 2;
  return y.to(x.scalar_type());
}

static at::Tensor composed(at::Tensor x) { return (x * 3).tanh(); }

template <int slope>
struct Twice : torch::autograd::Function<Twice<slope>> {
  static at::Tensor forward(torch::autograd::AutogradContext*, at::Tensor x) { return twice(x); }
  static torch::autograd::variable_list backward(
      torch::autograd::AutogradContext*, torch::autograd::variable_list gradients) {
    return {gradients[0] * slope};
  }
};

static at::Tensor broken(at::Tensor) { throw std::runtime_error("no kernel image is available"); }

struct Layer {};

template <typename Module>
void define(Module& m) {
  m.def("twice", [](at::Tensor x) { return twice(x); });
  m.def("twice_into", [](at::Tensor x, at::Tensor y) { y.copy_(twice(x)); });
  m.def("with_backward", [](at::Tensor x) { return Twice<2>::apply(x); });
  m.def("with_zero_backward", [](at::Tensor x) { return Twice<0>::apply(x); });
  m.def("composed", [](at::Tensor x) { return composed(x); });
  m.def("broken", [](at::Tensor x) { return broken(x); });
  m.def("supports", [](at::Tensor x) { return x.is_contiguous(); });
  m.def("same", [](at::Tensor x) { return x; });
}

PYBIND11_MODULE(bound, m) {
  define(m);
  m.def_submodule("inner").def("composed", &composed);
  py::class_<Layer>(m, "Layer")
      .def(py::init<>())
      .def("run", [](Layer&, at::Tensor x) { return composed(x); })
      .def_static("static_run", &composed);
}

TORCH_LIBRARY(bound, m) { define(m); }
