# torch APIs whose removal or arrival breaks extensions. Every value is read as a string.
#
# removed_in   the first release without it      added_in  the first release with it
# replacement  what to write instead             source    a regex for its use in a line of source
# symbols      names that an error reports as absent; shell wildcards work
# log          a regex for its error, where that names no absent symbol
# port         the rule in port/data that rewrites it
# basis        run: reproduced. wheel: read in a wheel. report: threads name the release.
#              date: inferred from when the change landed. recalled: by a model, unchecked.
#              #N is in github.com/pytorch/pytorch.

- name: torch.utils.ffi
  removed_in: 1.0
  replacement: torch.utils.cpp_extension
  languages: [python]
  source: '\btorch\.utils\.ffi\b'
  symbols: [torch.utils.ffi]
  log: 'torch\.utils\.ffi is deprecated'
  basis: "report: #15645"

- name: at::Type from Tensor::type()
  removed_in: 1.1
  replacement: x.scalar_type() or x.options()
  languages: [c++]
  log: '^(?=.*error)(?=.*at::Type\b).*DeprecatedTypeProperties'
  basis: "date: #17991, NVIDIA/apex#272"

- name: arithmetic on a comparison's mask
  removed_in: 1.2
  replacement: ~mask
  port: mask-subtraction
  languages: [python]
  log: 'Subtraction, the .?-.? operator, with (?:a bool tensor|two bool tensors) is not supported'
  basis: "report: #21113"

- name: the THNN backend's functions
  removed_in: 1.1
  replacement: torch.nn.functional
  languages: [python]
  basis: "run: SpatialAdaptiveMaxPooling_updateOutput works on 1.0.0 and is gone from 1.1.0"

- name: torch._thnn
  removed_in: 1.3
  replacement: torch.nn.functional
  languages: [python]
  source: '\btorch\._thnn\b|\bfrom\s+torch\s+import\s.*\b_thnn\b'
  symbols: [torch._thnn, torch.nn.backends, torch.nn._functions]
  log: "object has no attribute '_backend'"
  basis: "run: absent from 1.3.1; #25354, #25342"

- name: AT_CHECK
  removed_in: 1.5
  replacement: TORCH_CHECK
  port: at-check
  languages: [c++]
  source: '\bAT_CHECK\s*\('
  symbols: [AT_CHECK]
  basis: "report: #36581, #34846"

- name: THCState_getCurrentStream
  removed_in: 1.5
  replacement: at::cuda::getCurrentCUDAStream()
  port: current-stream
  languages: [c++]
  source: '\bTHCState_getCurrentStream\b'
  symbols: [THCState_getCurrentStream*]
  basis: "report: sshaoshuai/Pointnet2.PyTorch#31"

- name: autograd.Function with a non-static forward
  removed_in: 1.5
  replacement: a @staticmethod forward, called through .apply
  port: legacy-function
  languages: [python]
  log: 'Legacy autograd function with non-static forward method is deprecated'
  basis: "report: josipd/torch-two-sample#6"

- name: -std=c++11
  removed_in: 1.5
  replacement: no -std flag, so that torch passes its own
  port: cxx-standard
  languages: [python]
  source: '-std=(?:c|gnu)\+\+11\b'
  basis: "report: #32135"

- name: torch._six.container_abcs
  removed_in: 1.9
  replacement: collections.abc
  port: torch-six-classes
  languages: [python]
  source: '\btorch\._six\b.*\bcontainer_abcs\b'
  symbols: [torch._six.container_abcs]
  basis: "report: #51959"

- name: THC/THC.h
  removed_in: 1.11
  replacement: ATen/cuda/CUDAContext.h and the other ATen headers
  port: thc-headers
  languages: [c++]
  source: '#\s*include\s*[<"](?:THC/)?THC(?:Tensor|General)?\.h[>"]'
  symbols: [THC/THC.h, THC.h, THC/THCTensor*, THC/THCGeneral.h, THCGeneral.h]
  basis: "report: open-mmlab/mmcv#1582"

- name: THCudaCheck
  removed_in: 1.11
  replacement: AT_CUDA_CHECK
  port: thc-checks
  languages: [c++]
  source: '\bTHCudaCheck\s*\('
  symbols: [THCudaCheck]
  basis: "report: CoinCheung/pytorch-loss#37"

- name: THCCeilDiv
  removed_in: 1.11
  replacement: at::ceil_div from ATen/ceil_div.h
  port: thc-division
  languages: [c++]
  source: '\bTHCCeilDiv\s*\('
  symbols: [THCCeilDiv]
  basis: "report: #72807"

- name: THCudaMalloc and THCudaFree
  removed_in: 1.11
  replacement: c10::cuda::CUDACachingAllocator::raw_alloc and raw_delete
  port: thc-allocation
  languages: [c++]
  source: '\bTHCuda(?:Malloc|Free)\s*\('
  symbols: [THCudaMalloc, THCudaFree]
  basis: "report: #72807"

- name: torch._six
  removed_in: 2.0
  replacement: str, math.inf and collections.abc
  port: torch-six
  languages: [python]
  source: '\btorch\._six\b|\bfrom\s+torch\s+import\s.*\b_six\b'
  symbols: [torch._six]
  basis: "report: #94709, NVIDIA/apex#1724"

- name: -std=c++14
  removed_in: 2.1
  replacement: no -std flag, so that torch passes its own
  port: cxx-standard
  languages: [python]
  source: '-std=(?:c|gnu)\+\+14\b'
  basis: "report: #102082, #100557"

- name: AT_DISPATCH(x.type())
  removed_in: 2.6
  replacement: x.scalar_type()
  port: dispatch-type
  languages: [c++]
  source: '\bAT_DISPATCH_\w+\s*\([^"]*(?:\.|->)type\(\)\s*,'
  log: '(?:cannot convert|could not convert|no suitable conversion).{0,160}DeprecatedTypeProperties.{0,40}ScalarType'
  basis: "run: examples/stale-binary compiles on 2.5.1 and not on 2.6.0"

- name: -std=c++17
  removed_in: 2.14
  replacement: no -std flag, so that torch passes its own
  port: cxx-standard
  languages: [python]
  source: '-std=(?:c|gnu)\+\+17\b'
  basis: "wheel: 2.14.1; #178150"

- name: Tensor::is_variable()
  removed_in: 2.14
  replacement: nothing, as every tensor is a variable
  port: is-variable
  languages: [c++]
  source: '(?:\.|->)is_variable\s*\(\)'
  symbols: [is_variable]
  basis: "wheel: in 2.13.0, gone from 2.14.1"

- name: torch/extension.h
  added_in: 1.0
  replacement: torch/torch.h
  languages: [c++]
  source: '#\s*include\s*[<"]torch/extension\.h[>"]'
  symbols: [torch/extension.h]
  basis: "report: CharlesShang/DCNv2#6"

- name: AT_DISPATCH(x.scalar_type())
  added_in: 1.1
  replacement: x.type()
  languages: [c++]
  log: 'const at::Type ?&. from expression of type .(?:c10|at)::ScalarType'
  basis: "report: pyg-team/pytorch_geometric#76"

- name: torch.bool masks
  added_in: 1.2
  replacement: torch.uint8
  port: bool-masks-on-old-torch
  languages: [python]
  source: '\btorch\.bool\b'
  symbols: [torch.bool, torch.BoolTensor, torch.cuda.BoolTensor, torch.Tensor.bool]
  log: '\b_th_\w+ not supported on \w+ for Bool'
  basis: "run: 1.0.0 has no torch.bool, and 1.1.0 has no operators for it"

- name: torch.library.custom_op
  added_in: 2.4
  replacement: torch.autograd.Function
  languages: [python]
  source: '\btorch\.library\.custom_op\b'
  symbols: [torch.library.custom_op, torch.library.register_fake]
  basis: "report: NVIDIA/apex#1862"

# The releases below are less sure, so they have no `source`: they explain errors, and narrow nothing.

- name: THCudaBlas
  removed_in: 1.8
  replacement: at::matmul, or at::cuda::blas::gemm
  languages: [c++]
  symbols: [THCudaBlas_*, THC/THCBlas.h]
  basis: recalled

- name: torch.rfft and torch.irfft
  removed_in: 1.8
  replacement: torch.fft.rfft and torch.fft.irfft
  languages: [python]
  symbols: [torch.rfft, torch.irfft, torch.ifft]
  basis: recalled

- name: zero_gradients
  removed_in: 1.9
  replacement: x.grad = None
  languages: [python]
  symbols: [torch.autograd.gradcheck.zero_gradients]
  basis: recalled

- name: torch._six.int_classes
  removed_in: 1.9
  replacement: int
  port: torch-six-classes
  languages: [python]
  symbols: [torch._six.int_classes]
  basis: recalled

- name: the module torch.tensor
  removed_in: 1.9
  replacement: from torch import Tensor
  languages: [python]
  log: 'No module named .?torch\.tensor\b'
  basis: "report: torchopenl3/torchopenl3#51"

- name: the name log in torch.distributed.elastic
  removed_in: 2.4
  replacement: logger
  languages: [python]
  symbols: [torch.distributed.elastic.agent.server.api.log]
  basis: recalled

- name: torch.legacy
  removed_in: 1.0
  replacement: torch.nn
  languages: [python]
  symbols: [torch.legacy, torch.utils.serialization.load_lua]
  basis: recalled

- name: torch.no_grad, torch.device and torch.tensor
  added_in: 0.4
  replacement: Variable
  languages: [python]
  symbols: [torch.no_grad, torch.device, torch.float32, torch.set_grad_enabled]
  basis: "report: MVIG-SJTU/AlphaPose#297"

- name: torch.nn.functional.interpolate
  added_in: 0.4.1
  replacement: torch.nn.functional.upsample
  languages: [python]
  symbols: [torch.nn.functional.interpolate]
  basis: "report: YudeWang/deeplabv3plus-pytorch#32"

- name: torch.argsort
  added_in: 1.0
  replacement: torch.sort
  languages: [python]
  symbols: [torch.argsort]
  basis: "report: ultralytics/yolov3#67"

- name: TORCH_CHECK
  added_in: 1.2
  replacement: AT_CHECK
  port: torch-check-on-old-torch
  languages: [c++]
  symbols: [TORCH_CHECK, TORCH_WARN, TORCH_INTERNAL_ASSERT]
  basis: recalled

- name: TORCH_LIBRARY
  added_in: 1.6
  replacement: PYBIND11_MODULE
  languages: [c++]
  symbols: [TORCH_LIBRARY*, torch/library.h]
  basis: recalled

- name: torch.cuda.amp.autocast
  added_in: 1.6
  replacement: apex.amp
  languages: [python]
  symbols: [torch.cuda.amp, torch.cuda.amp.autocast, torch.cuda.amp.GradScaler]
  basis: "report: explosion/thinc#615"

- name: C10_CUDA_KERNEL_LAUNCH_CHECK
  added_in: 1.8
  replacement: AT_CUDA_CHECK(cudaGetLastError())
  languages: [c++]
  symbols: [C10_CUDA_KERNEL_LAUNCH_CHECK]
  basis: recalled

- name: torch.distributed._all_gather_base
  added_in: 1.10
  replacement: torch.distributed.all_gather
  languages: [python]
  symbols: [torch.distributed._all_gather_base, torch.distributed._reduce_scatter_base]
  basis: recalled

- name: torch.nn.attention.flex_attention
  added_in: 2.5
  replacement: torch.nn.functional.scaled_dot_product_attention
  languages: [python]
  symbols: [torch.nn.attention.flex_attention]
  basis: recalled

- name: torch.accelerator
  added_in: 2.6
  replacement: torch.cuda
  languages: [python]
  symbols: [torch.accelerator]
  basis: recalled

- name: torch.library.triton_op
  added_in: 2.6
  replacement: torch.library.custom_op
  languages: [python]
  symbols: [torch.library.triton_op, torch.library.wrap_triton]
  basis: recalled

- name: the sub-byte integer types
  added_in: 2.6
  replacement: torch.int8
  languages: [python]
  symbols: ["torch.int[1-7]"]
  basis: recalled

- name: torch.float8_e8m0fnu
  added_in: 2.7
  replacement: torch.uint8
  languages: [python]
  symbols: [torch.float8_e8m0fnu]
  basis: recalled
