# What `init` knows about Python packages. Every value is read as a string.

# Packages that are imported under another name, or need a cap. Listed by a model, from memory.
renamed:
  PIL: Pillow
  attr: attrs
  cv2: opencv-python-headless
  dateutil: python-dateutil
  git: GitPython
  google: protobuf
  hydra: hydra-core
  mmcv: mmcv<2  # from 2 on it is itself an extension
  mpl_toolkits: matplotlib
  pkg_resources: setuptools<81
  pynvml: nvidia-ml-py
  skbuild: scikit-build
  skimage: scikit-image
  sklearn: scikit-learn
  yaml: PyYAML

# Packages that are imported under their own name. A name that is in none of these lists is
# installed only if the repo declares it: on an index it may belong to anyone.
compiled: Cython cffi h5py lmdb matplotlib msgpack networkx numba numpy open3d pandas psutil pyarrow
  pyclipper pycocotools regex safetensors scipy sentencepiece shapely soundfile tensorboard
  tensorboardX tensorflow tokenizers torchaudio torchvision transformers triton cmake
# These install on any Python, so the repo's exact pin is kept.
pure: addict anyconfig click cloudpickle colorama easydict einops expecttest fire future fvcore
  huggingface_hub hypothesis imageio iopath jinja2 joblib kornia loguru mock munch nose omegaconf
  opt_einsum packaging parameterized plyfile pybind11 pytorch_lightning requests rich
  setuptools_scm six sortedcontainers sympy tabulate termcolor timm tqdm trimesh typing_extensions
  yacs

# Extensions of torch themselves, which must be compiled for the cell.
built_on_torch: causal_conv1d detectron2 flash_attn inplace_abn mamba_ssm mmcv_full pytorch3d
  spatial_correlation_sampler torch_cluster torch_scatter torch_sparse torch_spline_conv

# The first and the last release with a Linux x86-64 wheel, by Python. Read from PyPI in
# December 2026.
wheels:
  numpy:
    2.7: 1.6.0 1.16.6
    3.5: 1.9.0 1.18.5
    3.6: 1.11.3 1.19.5
    3.7: 1.14.5 1.21.6
    3.8: 1.17.3 1.24.4
    3.9: 1.19.3 2.0.2
    3.10: 1.21.2 2.2.6
    3.11: 1.23.2 2.4.6
    3.12: 1.26.0 2.5.5
    3.13: 2.1.0 2.5.5
    3.14: 2.3.2 2.5.5
    3.15: 2.5.2 2.5.5
  scipy:
    2.7: 0.9.0 1.2.3
    3.5: 0.16.0 1.4.1
    3.6: 0.18.1 1.5.4
    3.7: 1.1.0 1.7.3
    3.8: 1.3.2 1.10.1
    3.9: 1.5.4 1.13.1
    3.10: 1.7.2 1.15.3
    3.11: 1.9.2 1.17.1
    3.12: 1.11.2 1.18.1
    3.13: 1.14.1 1.18.1
    3.14: 1.16.1 1.18.1
    3.15: 1.18.1 1.18.1
  pandas:
    2.7: 0.18.1 0.24.2
    3.5: 0.18.1 0.25.3
    3.6: 0.19.2 1.1.5
    3.7: 0.23.2 1.3.5
    3.8: 0.25.2 2.0.3
    3.9: 1.1.3 2.3.3
    3.10: 1.3.3 2.3.3
    3.11: 1.5.0 3.1.2
    3.12: 2.1.1 3.1.2
    3.13: 2.2.3 3.1.2
    3.14: 2.3.3 3.1.2
    3.15: 3.0.6 3.1.2
  pillow:
    2.7: 3.3.0 6.2.2
    3.5: 3.3.0 7.2.0
    3.6: 4.0.0 8.4.0
    3.7: 5.2.0 9.5.0
    3.8: 6.2.1 10.4.0
    3.9: 8.0.0 11.3.0
    3.10: 8.3.2 12.3.0
    3.11: 9.2.0 13.0.0
    3.12: 10.0.0 13.0.0
    3.13: 10.4.0 13.0.0
    3.14: 11.3.0 13.0.0
    3.15: 12.3.0 13.0.0
  matplotlib:
    2.7: 1.5.2 2.2.5
    3.5: 1.5.2 3.0.3
    3.6: 1.5.3 3.3.4
    3.7: 2.2.2 3.5.3
    3.8: 3.1.2 3.7.5
    3.9: 3.3.3 3.9.4
    3.10: 3.5.0 3.10.9
    3.11: 3.6.0 3.11.2
    3.12: 3.7.3 3.11.2
    3.13: 3.9.2 3.11.2
    3.14: 3.10.5 3.11.2
    3.15: 3.11.2 3.11.2
  scikit-learn:
    2.7: 0.17.1 0.20.4
    3.5: 0.17.1 0.22.2.post1
    3.6: 0.18.1 0.24.2
    3.7: 0.19.2 1.0.2
    3.8: 0.22 1.3.2
    3.9: 0.24.0 1.6.1
    3.10: 1.0.2 1.7.2
    3.11: 1.1.3 1.9.1
    3.12: 1.3.1 1.10.0
    3.13: 1.5.2 1.10.0
    3.14: 1.7.2 1.10.0
    3.15: 1.9.1 1.10.0
  scikit-image:
    2.7: 0.12.3 0.14.5
    3.5: 0.12.3 0.15.0
    3.6: 0.13.0 0.17.2
    3.7: 0.14.0 0.19.3
    3.8: 0.16.2 0.21.0
    3.9: 0.18.0 0.24.0
    3.10: 0.19.0 0.25.2
    3.11: 0.20.0 0.26.0
    3.12: 0.22.0 0.26.0
    3.13: 0.25.0 0.26.0
    3.14: 0.26.0 0.26.0
  numba:
    2.7: 0.35.0 0.47.0
    3.5: 0.35.0 0.47.0
    3.6: 0.35.0 0.53.1
    3.7: 0.39.0 0.56.4
    3.8: 0.47.0 0.58.1
    3.9: 0.53.0 0.60.0
    3.10: 0.55.0 0.68.1
    3.11: 0.57.0 0.68.1
    3.12: 0.59.0 0.68.1
    3.13: 0.61.0 0.68.1
    3.14: 0.63.0 0.68.1
    3.15: 0.68.0 0.68.1
