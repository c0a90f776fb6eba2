matrix:
  torch: 1.7.0
  cuda: cpu
  gcc: 7
  python: [3.7, 3.12]
sources: {torch: pypi, base_image: "torchmatrix-base:bookworm"}
targets:
  double: {path: op, modules: [], smoke: smoke.py}
  broken: {path: op, build: "false", expect_fail: [{stage: build}]}
