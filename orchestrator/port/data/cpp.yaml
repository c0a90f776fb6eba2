# Rules for C++ and CUDA, applied in this order. port/rules.py says what each field means.
# A rule's `before` and `after` are its test.

- name: at-check
  says: AT_CHECK is now TORCH_CHECK
  when: {torch: ">=1.5"}
  keeps: {torch: ">=1.2"}
  log: '\bAT_CHECK\b'
  eager: yes
  edits: [{name: AT_CHECK, to: TORCH_CHECK}]
  fallback: |
    #ifndef TORCH_CHECK  // before torch 1.2
    #define TORCH_CHECK AT_CHECK
    #endif
  before: |
    #define CHECK_CUDA(x) \
      AT_CHECK(x.is_cuda(), #x " failed AT_CHECK(")  // not this AT_CHECK(x)
    void f(at::Tensor x) { AT_CHECK(x.dim() == 2, "2D"); }
  after: |
    #define CHECK_CUDA(x) \
      TORCH_CHECK(x.is_cuda(), #x " failed AT_CHECK(")  // not this AT_CHECK(x)
    void f(at::Tensor x) { TORCH_CHECK(x.dim() == 2, "2D"); }

- name: at-warn
  says: AT_WARN and AT_INDEX_ERROR are now TORCH_WARN and TORCH_CHECK_INDEX
  when: {torch: ">=1.7"}
  keeps: {torch: ">=1.5"}
  edits:
    - {name: AT_WARN, to: TORCH_WARN}
    - {match: {pattern: AT_INDEX_ERROR($$$TEXT)}, to: "TORCH_CHECK_INDEX(false, $$$TEXT)"}
  before: |
    void f(int i) { AT_WARN("slow"); AT_INDEX_ERROR("no item ", i); }
  after: |
    void f(int i) { TORCH_WARN("slow"); TORCH_CHECK_INDEX(false, "no item ", i); }

- name: dispatch-type
  says: a dispatch macro takes x.scalar_type(), not x.type()
  when: {torch: ">=2.6"}
  keeps: {torch: ">=1.1"}
  edits:
    - match:
        kind: field_identifier
        regex: ^type$
        inside:
          kind: field_expression
          inside:
            kind: call_expression
            has: {field: arguments, regex: '^\(\s*\)$'}
            inside:
              kind: argument_list
              inside: {kind: call_expression, has: {field: function, regex: ^AT_DISPATCH_\w+$}}
      to: scalar_type
  before: |
    void f(at::Tensor x, at::Tensor* y) {
      AT_DISPATCH_FLOATING_TYPES(
          x.type(), "f", ([&] { kernel<scalar_t><<<1, 32>>>(x.type().is_cuda()); }));
      AT_DISPATCH_ALL_TYPES_AND(at::kHalf, y->type(), "g", [&] {});
    }
  after: |
    void f(at::Tensor x, at::Tensor* y) {
      AT_DISPATCH_FLOATING_TYPES(
          x.scalar_type(), "f", ([&] { kernel<scalar_t><<<1, 32>>>(x.type().is_cuda()); }));
      AT_DISPATCH_ALL_TYPES_AND(at::kHalf, y->scalar_type(), "g", [&] {});
    }

- name: indirect-dispatch-type
  says: what reaches a dispatch macro must be x.scalar_type(), not x.type()
  when: {torch: ">=2.6"}
  keeps: {torch: ">=1.1"}
  log: DeprecatedTypeProperties.{0,60}ScalarType
  edits:
    - match:
        kind: call_expression
        regex: '^(.*)type\(\)$'
        has: {field: function, has: {field: field, regex: ^type$}}
        inside:
          kind: argument_list
          inside: {kind: call_expression, has: {field: function, regex: ^\w*DISPATCH\w*$}}
      to: $1scalar_type()
    - match:
        all:
          - any: [{pattern: "auto $NAME = $CALL;"}, {pattern: "const auto& $NAME = $CALL;"}]
          - precedes:
              stopBy: end
              has:
                stopBy: end
                pattern: $MACRO($NAME, $$$REST)
                has: {field: function, regex: ^\w*DISPATCH\w*$}
      where: {CALL: {pattern: $X.type()}}
      at: CALL
      to: $X.scalar_type()
  before: |
    void f(at::Tensor x) {
      auto kind = x.type();
      MY_DISPATCH(x.type(), run);
      AT_DISPATCH_FLOATING_TYPES(kind, "f", [&] {});
    }
  after: |
    void f(at::Tensor x) {
      auto kind = x.scalar_type();
      MY_DISPATCH(x.scalar_type(), run);
      AT_DISPATCH_FLOATING_TYPES(kind, "f", [&] {});
    }

- name: dispatch-and-half
  says: AT_DISPATCH_ALL_TYPES_AND_HALF is now AT_DISPATCH_ALL_TYPES_AND
  when: {torch: ">=2.5"}
  keeps: {torch: ">=1.1"}
  log: AT_DISPATCH_ALL_TYPES_AND_HALF
  reach: all
  edits:
    - match: {pattern: "AT_DISPATCH_ALL_TYPES_AND_HALF($$$ALL)"}
      to: AT_DISPATCH_ALL_TYPES_AND(at::ScalarType::Half, $$$ALL)
  before: |
    void f(at::Tensor x) { AT_DISPATCH_ALL_TYPES_AND_HALF(x.scalar_type(), "f", [&] {}); }
  after: |
    void f(at::Tensor x) { AT_DISPATCH_ALL_TYPES_AND(at::ScalarType::Half, x.scalar_type(), "f", [&] {}); }

- name: is-variable
  says: every tensor is a variable, and is_variable() is gone
  when: {torch: ">=2.14"}
  keeps: {torch: ">=1.4"}
  log: \bis_variable\b
  reach: line
  edits: [{match: {any: [{pattern: $X.is_variable()}, {pattern: $X->is_variable()}]}, to: "true"}]
  before: |
    void f(at::Tensor x) { check(x.is_variable()); }
  after: |
    void f(at::Tensor x) { check(true); }

- name: type-first-factory
  says: a factory takes the sizes and then options, no longer a Type first
  when: {torch: ">=1.0"}
  edits:
    - match: &typed {pattern: {context: "x = $MAKE($TYPE($DTYPE), $SIZES);", selector: call_expression}}
      where:
        MAKE: &factory {regex: '^(at|torch)::(zeros|ones|empty|rand|randn)$'}
        TYPE: {regex: '^((at|torch)::)?CUDA$'}
      to: $MAKE($SIZES, at::device(at::kCUDA).dtype($DTYPE))
    - match: *typed
      where: {MAKE: *factory, TYPE: {regex: '^((at|torch)::)?CPU$'}}
      to: $MAKE($SIZES, at::dtype($DTYPE))
    - match: {pattern: {context: "x = $MAKE($X.type(), $SIZES);", selector: call_expression}}
      where: {MAKE: *factory}
      to: $MAKE($SIZES, $X.options())
  before: |
    void f(at::Tensor x) {
      auto a = at::zeros(torch::CUDA(at::kFloat), {2, 3});
      auto b = at::ones(at::CPU(at::kLong), {2});
      auto c = at::zeros(x.type(), x.sizes());
    }
  after: |
    void f(at::Tensor x) {
      auto a = at::zeros({2, 3}, at::device(at::kCUDA).dtype(at::kFloat));
      auto b = at::ones({2}, at::dtype(at::kLong));
      auto c = at::zeros(x.sizes(), x.options());
    }

- name: thc-headers
  says: THC's headers gave way to ATen's
  when: {torch: ">=1.11"}
  keeps: {torch: ">=1.0"}
  edits:
    - header: &thc '(THC/)?THC(?!Atomics|DeviceUtils)[\w-]*\.(h|hpp|cuh)'
      in_file: '(?<![.>])\bcu(da|blas|sparse)[A-Z:]|THCudaCheck|THCState_|THCublas|THCDeviceTensor\s*<'
      to: <ATen/cuda/CUDAContext.h>
    - {header: *thc, to: ""}
    - {header: 'TH/TH\w*\.h(pp)?', to: <ATen/ATen.h>}
  before: |
    #include <THC/THC.h>
    #include <THC/THCGeneral.h>
    #include <THC/THCAtomics.cuh>
    // #include <THC/THC.h>
    cudaStream_t stream;
  after: |
    #include <ATen/cuda/CUDAContext.h>
    #include <THC/THCAtomics.cuh>
    // #include <THC/THC.h>
    cudaStream_t stream;

- name: current-stream
  says: the current stream and handles come from at::cuda
  when: {torch: ">=1.5"}
  keeps: {torch: ">=1.0"}
  log: THCState_getCurrent|getCurrentCUDAStream
  eager: yes
  edits:
    - match:
        any:
          - pattern: THCState_getCurrentStream($STATE)
          - pattern: at::globalContext().getCurrentCUDAStream()
      to: at::cuda::getCurrentCUDAStream()
      add: &context "#include <ATen/cuda/CUDAContext.h>"
    - match: {pattern: "THCState_getCurrentStreamOnDevice($STATE, $DEVICE)"}
      to: at::cuda::getCurrentCUDAStream($DEVICE)
      add: *context
    - match: {pattern: THCState_getCurrentBlasHandle($STATE)}
      to: at::cuda::getCurrentCUDABlasHandle()
      add: *context
    - match: {pattern: THCState_getCurrentDeviceProperties($STATE)}
      to: at::cuda::getCurrentDeviceProperties()
      add: *context
  before: |
    #include <torch/extension.h>
    void f() { kernel<<<1, 32, 0, THCState_getCurrentStream(state)>>>(); }
  after: |
    #include <torch/extension.h>
    #include <ATen/cuda/CUDAContext.h>
    void f() { kernel<<<1, 32, 0, at::cuda::getCurrentCUDAStream()>>>(); }

- name: thc-checks
  says: THC's error checks gave way to ATen's
  when: {torch: ">=1.11"}
  keeps: {torch: ">=1.0"}
  log: THCudaCheck|THAssert
  eager: yes
  edits:
    - {name: THCudaCheck, to: AT_CUDA_CHECK, add: *context}
    - {name: THAssert, to: AT_ASSERT}
    - {match: {pattern: THError($TEXT)}, to: AT_ERROR($TEXT)}
    - {match: {pattern: "THArgCheck($OK, $NUMBER, $TEXT)"}, to: "AT_ASSERTM($OK, $TEXT)"}
  before: |
    #include <ATen/cuda/CUDAContext.h>
    void f(int n) { THArgCheck(n > 0, 1, "empty"); THCudaCheck(cudaGetLastError()); }
  after: |
    #include <ATen/cuda/CUDAContext.h>
    void f(int n) { AT_ASSERTM(n > 0, "empty"); AT_CUDA_CHECK(cudaGetLastError()); }

- name: thc-blas-check
  says: THCublasCheck is now TORCH_CUDABLAS_CHECK
  when: {torch: ">=1.11"}
  keeps: {torch: ">=1.5"}
  edits: [{name: THCublasCheck, to: TORCH_CUDABLAS_CHECK, add: *context}]
  before: |
    void f() { THCublasCheck(cublasSetStream(handle, stream)); }
  after: |
    #include <ATen/cuda/CUDAContext.h>
    void f() { TORCH_CUDABLAS_CHECK(cublasSetStream(handle, stream)); }

# at::ceil_div came only as THC left, so it would not build on the old torch.
- name: thc-division
  says: THCCeilDiv and THCRoundUp are written out
  when: {torch: ">=1.11"}
  log: THCCeilDiv|THCRoundUp
  eager: yes
  edits:
    - {match: {pattern: "THCCeilDiv($A, $B)"}, to: "$[($(A) + $(B) - 1) / $(B)]"}
    # The grammar takes `dim3 grid(THCCeilDiv(a, b))` for a function's declaration.
    - match: {kind: parameter_declaration, regex: '^THCCeilDiv\(\s*([^,()]+),\s*([^,()]+?)\s*\)$'}
      to: ($(1) + $(2) - 1) / $(2)
    - {match: {pattern: "THCRoundUp($A, $B)"}, to: "$[($(A) + $(B) - 1) / $(B) * $(B)]"}
  before: |
    void f(long n) {
      dim3 grid(std::min(THCCeilDiv((long)n, 512L), 4096L));
      dim3 blocks(THCCeilDiv(n, threads), THCCeilDiv(n, rows * columns));
      int bytes = 8 * THCCeilDiv(n << 1, THCRoundUp(n, 32));
    }
  after: |
    void f(long n) {
      dim3 grid(std::min(((long)n + 512L - 1) / 512L, 4096L));
      dim3 blocks((n + threads - 1) / threads, (n + (rows * columns) - 1) / (rows * columns));
      int bytes = 8 * (((n << 1) + ((n + 32 - 1) / 32 * 32) - 1) / ((n + 32 - 1) / 32 * 32));
    }

- name: thc-allocation
  says: THCudaMalloc and THCudaFree gave way to the caching allocator
  when: {torch: ">=1.11"}
  keeps: {torch: ">=1.1"}
  log: THCudaMalloc|THCudaFree
  eager: yes
  edits:
    - match: {pattern: "THCudaMalloc($STATE, $SIZE)"}
      to: c10::cuda::CUDACachingAllocator::raw_alloc($SIZE)
      add: &allocator "#include <c10/cuda/CUDACachingAllocator.h>"
    - match: {pattern: "THCudaFree($STATE, $MEMORY)"}
      to: c10::cuda::CUDACachingAllocator::raw_delete($MEMORY)
      add: *allocator
  before: |
    #include <ATen/ATen.h>
    void f(int n) {
      auto mask = (long*) THCudaMalloc(state, n * sizeof(long));
      THCudaFree(state, mask);
    }
  after: |
    #include <ATen/ATen.h>
    #include <c10/cuda/CUDACachingAllocator.h>
    void f(int n) {
      auto mask = (long*) c10::cuda::CUDACachingAllocator::raw_alloc(n * sizeof(long));
      c10::cuda::CUDACachingAllocator::raw_delete(mask);
    }

- name: thc-state
  says: nothing needs a THCState any more
  when: {torch: ">=1.11"}
  edits:
    - match:
        kind: declaration
        regex: '^[^,]*$'
        all:
          - has: {field: type, regex: ^THCState$}
          - has: {stopBy: end, kind: pointer_declarator, has: {kind: identifier, pattern: $NAME}}
      unused: NAME
      to: ""
  before: |
    extern THCState *state;
    void f() {
      THCState* mine = at::globalContext().lazyInitCUDA();
      run();
    }
  after: |
    void f() {
      run();
    }

- name: thc-device-tensor
  says: THCDeviceTensor gave way to PackedTensorAccessor
  when: {torch: ">=1.11"}
  keeps: {torch: ">=1.0"}
  edits:
    - match: {kind: field_identifier, regex: '^getS(ize|tride)$'}
      in_file: THCDeviceTensor
      to: s$1
    - match:
        any: &template [{kind: template_type}, {kind: template_function}]
        regex: '^THCDeviceTensor\s*<([^,<>]+,[^,<>]+),\s*([^,<>]+),\s*(\w+PtrTraits)\s*>$'
      to: at::PackedTensorAccessor<$1, at::$3, $2>
    - match: {any: *template, regex: '^THCDeviceTensor\s*<([^,<>]+,[^,<>]+),\s*([^,<>]+)>$'}
      to: at::PackedTensorAccessor<$1, at::DefaultPtrTraits, $2>
    - match: {any: *template, regex: '^THCDeviceTensor\s*<([^,<>]+,[^,<>]+)>$'}
      to: at::PackedTensorAccessor<$1, at::DefaultPtrTraits, int>
  before: |
    #define Image THCDeviceTensor<float, 4, size_t, RestrictPtrTraits>
    __global__ void f(THCDeviceTensor<float, 2> x) { x[0][0] = x.getSize(1); }
  after: |
    #define Image at::PackedTensorAccessor<float, 4, at::RestrictPtrTraits, size_t>
    __global__ void f(at::PackedTensorAccessor<float, 2, at::DefaultPtrTraits, int> x) { x[0][0] = x.size(1); }

- name: cub-operators
  says: CUDA 13 took its operators and iterators from CUB, and thrust has their equals
  when: {cuda: ">=13"}
  keeps: {cuda: ">=11"}
  log: namespace .cub. has no member
  eager: yes
  edits:
    - {name: "cub::Max", to: "thrust::maximum<>", add: &functional "#include <thrust/functional.h>"}
    - {name: "cub::Min", to: "thrust::minimum<>", add: *functional}
    - {name: "cub::Sum", to: "thrust::plus<>", add: *functional}
    - {name: "cub::Equality", to: "thrust::equal_to<>", add: *functional}
    - {name: "cub::Inequality", to: "thrust::not_equal_to<>", add: *functional}
    - {name: "cub::CTA_SYNC", to: __syncthreads}
    - match: {kind: qualified_identifier, regex: '^cub::CountingInputIterator<([^,]+)>$'}
      to: thrust::counting_iterator<$1>
      add: "#include <thrust/iterator/counting_iterator.h>"
    - match: {kind: qualified_identifier, regex: '^cub::ConstantInputIterator<([^,]+)>$'}
      to: thrust::constant_iterator<$1>
      add: "#include <thrust/iterator/constant_iterator.h>"
    - match:
        kind: qualified_identifier
        regex: '^cub::TransformInputIterator<\s*([^,]+),\s*([^,]+,[^,]+)>$'
      to: thrust::transform_iterator<$2, $1, $1>
      add: "#include <thrust/iterator/transform_iterator.h>"
  before: |
    #include <cub/cub.cuh>
    __device__ float f(Reduce block, float x, int* items) {
      cub::TransformInputIterator<float, Halve, int*> halves(items, Halve());
      return block.Reduce(x, cub::Max()) + block.Reduce(x, cub::Sum{});
    }
  after: |
    #include <cub/cub.cuh>
    #include <thrust/functional.h>
    #include <thrust/iterator/transform_iterator.h>
    __device__ float f(Reduce block, float x, int* items) {
      thrust::transform_iterator<Halve, int*, float, float> halves(items, Halve());
      return block.Reduce(x, thrust::maximum<>()) + block.Reduce(x, thrust::plus<>{});
    }

- name: thrust-function-bases
  says: CUDA 13 took unary_function and binary_function from thrust, and a functor needs neither
  when: {cuda: ">=13"}
  keeps: {cuda: ">=11"}
  edits:
    - match:
        kind: base_class_clause
        regex: '^:\s*(?:public\s+)?thrust::(?:unary|binary)_function\s*<[^;{]*>$'
        not: {has: {regex: '^,$'}}
      to: ""
  before: |
    struct Halve : public thrust::unary_function<int, float> {};
  after: |
    struct Halve {};

- name: standard-includes
  says: newer headers no longer bring in an include that the code relied on
  log: was not declared|does not name a type|is not a member|is undefined|has no member|not been declared
  edits:
    - {name: '(std::)?u?int(_fast|_least)?(8|16|32|64|ptr|max)_t', add: "#include <cstdint>"}
    - {name: 'U?INT(8|16|32|64)_(MAX|MIN)|SIZE_MAX', add: "#include <cstdint>"}
    - {name: '(FLT|DBL)_(MAX|MIN|EPSILON)', add: "#include <cfloat>"}
    - {name: '(U?INT|U?L?LONG|U?SHRT|U?CHAR)_(MAX|MIN)', add: "#include <climits>"}
    - {name: 'cuda(Stream|Error)_t|cublas\w+_t|at::cuda::getCurrent\w+', add: *context}
    - {name: assert, add: "#include <cassert>"}
    - {name: '(std::)?f?printf', add: "#include <cstdio>"}
    - {name: '(std::)?mem(cpy|set|cmp)', add: "#include <cstring>"}
    - {name: 'std::(runtime_error|invalid_argument|out_of_range)', add: "#include <stdexcept>"}
    - {name: 'std::(cout|cerr)', add: "#include <iostream>"}
    - {name: 'std::(sort|find|find_if|fill|transform)', add: "#include <algorithm>"}
    - {name: 'std::(iota|accumulate)', add: "#include <numeric>"}
    - {match: {kind: qualified_identifier, regex: '^std::numeric_limits'}, add: "#include <limits>"}
  before: |
    // A hash.
    #pragma once
    uint32_t hash(float x = FLT_MAX);
  after: |
    // A hash.
    #pragma once
    #include <cstdint>
    #include <cfloat>
    uint32_t hash(float x = FLT_MAX);

- name: thrust-includes
  says: from CUDA 12, one thrust header no longer brings in the others
  log: thrust.{0,40}has no member|is not a member of .thrust
  edits:
    - {name: 'thrust::(device|host|seq)', add: "#include <thrust/execution_policy.h>"}
    - {name: 'thrust::cuda::par', add: "#include <thrust/system/cuda/execution_policy.h>"}
    - {name: 'thrust::(stable_)?sort(_by_key)?', add: "#include <thrust/sort.h>"}
    - {name: 'thrust::unique\w*', add: "#include <thrust/unique.h>"}
    - {name: 'thrust::remove\w*', add: "#include <thrust/remove.h>"}
    - {name: 'thrust::reduce\w*', add: "#include <thrust/reduce.h>"}
    - {name: 'thrust::(in|ex)clusive_scan\w*', add: "#include <thrust/scan.h>"}
    - {name: 'thrust::count(_if)?', add: "#include <thrust/count.h>"}
    - {name: 'thrust::copy(_if|_n)?', add: "#include <thrust/copy.h>"}
    - {name: 'thrust::fill(_n)?', add: "#include <thrust/fill.h>"}
    - {name: 'thrust::for_each(_n)?', add: "#include <thrust/for_each.h>"}
    - {name: 'thrust::gather(_if)?', add: "#include <thrust/gather.h>"}
    - {name: 'thrust::scatter(_if)?', add: "#include <thrust/scatter.h>"}
    - {name: 'thrust::sequence', add: "#include <thrust/sequence.h>"}
    - {name: 'thrust::transform(_if)?', add: "#include <thrust/transform.h>"}
    - {name: 'thrust::transform_reduce', add: "#include <thrust/transform_reduce.h>"}
    - {name: 'thrust::(min|max|minmax)_element', add: "#include <thrust/extrema.h>"}
    - {name: 'thrust::(lower|upper)_bound', add: "#include <thrust/binary_search.h>"}
    - {name: 'thrust::(make_tuple|tuple<.*)', add: "#include <thrust/tuple.h>"}
    - {name: 'thrust::(make_pair|pair<.*)', add: "#include <thrust/pair.h>"}
    - {name: 'thrust::device_(ptr<.*|pointer_cast)', add: "#include <thrust/device_ptr.h>"}
    - {name: 'thrust::device_vector<.*', add: "#include <thrust/device_vector.h>"}
    - {name: 'thrust::host_vector<.*', add: "#include <thrust/host_vector.h>"}
    - {name: 'thrust::(make_)?zip_iterator.*', add: "#include <thrust/iterator/zip_iterator.h>"}
    - name: 'thrust::(make_)?counting_iterator.*'
      add: "#include <thrust/iterator/counting_iterator.h>"
    - name: 'thrust::(make_)?constant_iterator.*'
      add: "#include <thrust/iterator/constant_iterator.h>"
  before: |
    #include <thrust/device_vector.h>
    void f(int* a) { thrust::host_vector<int> b; thrust::sort(thrust::device, a, a + 9); }
  after: |
    #include <thrust/device_vector.h>
    #include <thrust/execution_policy.h>
    #include <thrust/sort.h>
    #include <thrust/host_vector.h>
    void f(int* a) { thrust::host_vector<int> b; thrust::sort(thrust::device, a, a + 9); }

# Backwards, for a torch that is older than the code.

- name: torch-check-on-old-torch
  says: before torch 1.2, TORCH_CHECK was AT_CHECK and data_ptr<T>() was data<T>()
  when: {torch: "<1.2"}
  keeps: {torch: "<1.5"}
  edits:
    - {name: TORCH_CHECK, to: AT_CHECK}
    - match: {kind: field_identifier, regex: ^data_ptr$, inside: {kind: template_method}}
      to: data
  before: |
    void f(at::Tensor x) { TORCH_CHECK(x.data_ptr<float>() == x.data_ptr(), "moved"); }
  after: |
    void f(at::Tensor x) { AT_CHECK(x.data<float>() == x.data_ptr(), "moved"); }

# What only a person can rewrite.

- name: th-blas
  says: TH's BLAS is gone
  when: {torch: ">=1.11"}
  edits: [{name: 'TH(Cuda|Float|Double)\w*Blas_\w+'}]
  instead: at::matmul, at::addmm or at::bmm on tensors; TH's matrices were column-major
  before: |
    void f() { THCudaBlas_Sgemm(state, 't', 'n'); }

- name: th-tensors
  says: TH's tensors are gone
  when: {torch: ">=1.11"}
  edits: [{name: 'TH(C|Cuda|Float|Double|Long|Int|Byte)\w*(Tensor|Storage)(_\w+)?'}]
  instead: at::Tensor and its methods
  before: |
    int f(THCudaTensor* x);

- name: th-others
  says: THC is gone
  when: {torch: ">=1.11"}
  edits: [{name: 'THC[A-Z][a-z]\w+|THCuda\w+|THError|THArgCheck'}]
  instead: its equal in at::cuda or c10::cuda; TORCH_CHECK for an error, which takes no format
  before: |
    void f(int n) { THError("bad size %d", n); }

- name: device-properties
  says: CUDA 13 took this field from cudaDeviceProp
  when: {cuda: ">=13"}
  edits:
    - match: {kind: field_identifier, regex: '^(?:clockRate|memoryClockRate|computeMode)$'}
      in_file: cudaDeviceProp
  instead: cudaDeviceGetAttribute
  before: |
    int f(cudaDeviceProp gpu) { return gpu.clockRate; }

- name: texture-references
  says: CUDA 12 removed texture references
  when: {cuda: ">=12"}
  edits: [{name: 'cuda(Un)?[bB]indTexture\w*'}]
  instead: a cudaTextureObject_t from cudaCreateTextureObject, passed to the kernel
  before: |
    void f(float* x) { cudaBindTexture(0, image, x); }
