# An op written for torch 1.1, on its way to an H100. docs/port.md walks through it.
#   torchmatrix port torch=2.16
matrix:
  torch: 2.16.0
  cuda: 13.2
  python: 3.12
  include:
    - {torch: 1.1.0, cuda: cpu, gcc: 7, python: 3.7}   # where it works today
host: {gpu: H100}
sources: {torch: pypi, base_image: "torchmatrix-base:bookworm"}
targets:
  leaky:
    path: op
    smoke: smoke.py
    # patches: [patches/leaky.patch]
