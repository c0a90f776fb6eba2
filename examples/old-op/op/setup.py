import torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension

flags = {
    "cxx": ["-std=c++11"],
    "nvcc": ["-gencode", "arch=compute_35,code=sm_35", "-gencode", "arch=compute_61,code=sm_61"],
}
if torch.cuda.is_available():
    sources = ["leaky.cpp", "leaky_kernel.cu"]
    macros = [("WITH_CUDA", None)]
    extension = CUDAExtension("leaky._C", sources, define_macros=macros, extra_compile_args=flags)
else:
    extension = CppExtension("leaky._C", ["leaky.cpp"], extra_compile_args=flags)

setup(
    name="leaky",
    version="1.0",
    packages=["leaky"],
    ext_modules=[extension],
    cmdclass={"build_ext": BuildExtension},
)
