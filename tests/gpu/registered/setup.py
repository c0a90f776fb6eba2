from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="cube",
    version="1.0",
    packages=["cube"],
    ext_modules=[CUDAExtension("cube.ops", ["registered.cu"])],
    cmdclass={"build_ext": BuildExtension.with_options(no_python_abi_suffix=True)},
)
