from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension

setup(
    name="softplus",
    version="1.0",
    packages=["softplus"],
    ext_modules=[CppExtension("softplus._C", ["softplus.cpp"])],
    cmdclass={"build_ext": BuildExtension},
)
