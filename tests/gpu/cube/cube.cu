// x ** 3 behind a C interface, which compiles in seconds. Each PLANT_ macro plants one fault.
#include <cuda_runtime.h>

// Forward when `upstream` is null, else backward.
template <typename T>
__host__ __device__ T cube_at(const T* x, const T* upstream, long i) {
  return x[i] * x[i] * (upstream ? 3 * upstream[i] : x[i]);
}

template <typename T>
__global__ void cube_kernel(const T* x, const T* upstream, T* out, long count) {
  const long i = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= count) return;
  out[i] = cube_at(x, upstream, i);
#if defined(PLANT_wrong_kernel)
  out[i] *= 1.05;
#elif defined(PLANT_illegal_access)
  out[i + (1L << 40)] = 0;
#endif
}

template <typename T>
const char* run(const T* x, const T* upstream, T* out, long count, bool on_gpu) {
  if (!on_gpu) {
    for (long i = 0; i < count; ++i) out[i] = cube_at(x, upstream, i);
    return nullptr;
  }
  cube_kernel<<<(count + 255) / 256, 256>>>(x, upstream, out, count);
  const cudaError_t status = cudaGetLastError();
  return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

// Each returns null, or what went wrong.
extern "C" const char* cube32(const float* x, const float* dy, float* out, long n, bool on_gpu) {
  return run(x, dy, out, n, on_gpu);
}

extern "C" const char* cube64(const double* x, const double* dy, double* out, long n, bool on_gpu) {
  return run(x, dy, out, n, on_gpu);
}
