#include <ATen/ATen.h>
#include <THC/THC.h>
#include <THC/THCDeviceUtils.cuh>

template <typename T>
__global__ void gate_kernel(const T* values, const T* signs, T slope, T* out, long count) {
  const long i = blockIdx.x * static_cast<long>(blockDim.x) + threadIdx.x;
  if (i < count) out[i] = signs[i] < 0 ? values[i] * slope : values[i];
}

void gate_cuda(at::Tensor values, at::Tensor signs, double slope, at::Tensor out) {
  const at::DeviceGuard guard(values.device());
  THCState* state = at::globalContext().lazyInitCUDA();
  const long count = out.numel();
  if (count == 0) return;
  AT_DISPATCH_FLOATING_TYPES(values.type(), "gate", [&] {
    gate_kernel<scalar_t><<<THCCeilDiv(count, 512L), 512, 0, THCState_getCurrentStream(state)>>>(
        values.data<scalar_t>(), signs.data<scalar_t>(), slope, out.data<scalar_t>(), count);
  });
  THCudaCheck(cudaGetLastError());
}
