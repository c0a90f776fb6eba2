# The refs of NVIDIA's apex that people report with each torch, oldest first. None was built here.
# `first` and `last` take in every patch release of a minor that they name.
# "#N" is an issue of NVIDIA/apex. CoreWeave is the history of torch-extras/Dockerfile in
# coreweave/ml-containers, which compiles apex against its own builds of torch.
repository: https://github.com/NVIDIA/apex.git
refs:
  - {first: "1.2", last: "1.2", ref: f3a960f80244cf9e80558ab30f7f7e8cbf03c0a0, source: "#850"}
  - {first: "1.4", last: "1.4", ref: b66ffc1, source: "a third party's Dockerfile; #1200"}
  - {first: "1.5", last: "1.5", ref: 22.04-dev, source: "#1532, #1535"}
  - {first: "1.7", last: "1.9", ref: 22.04-dev, source: "#1532, #1535"}
  - {first: "1.10", last: "1.10", ref: 22.02-parallel-state, source: "#1870"}
  - {first: "1.13", last: "2.2", ref: 2386a912164b0c5cfcd8be7a2b890fbac5607c82, source: "#1735; CoreWeave"}
  - {first: "2.3.0", last: "2.3.0", ref: a7de60e57f0534266841e1733262601ad76aaa74, source: CoreWeave}
  - {first: "2.3.1", last: "2.5", ref: 23c1f86520e22b505e8fdfcf6298273dff2d93d8, source: CoreWeave}
  - {first: "2.6", last: "2.8", ref: a1df80457ba67d60cbdb0d3ddfb08a2702c821a8, source: CoreWeave}
  # 2.9 has CUDA 13 wheels, and the ref above hard-codes sm_70, which nvcc 13 lacks.
  - {first: "2.9", last: "2.12", ref: 5c8860f1dc79f9edc3c1ba4050fe841207834564, source: "CoreWeave, from 2.10"}
  - {first: "2.13", last: "2.13", ref: becbb77cea4cb54f2929f7c938a0a6f7dd1fdc39, source: CoreWeave}
