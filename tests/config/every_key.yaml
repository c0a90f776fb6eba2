# Every key of the format, once.
version: 1
x-shared: &shared
  timeout: 30m
matrix:
  torch: [2.4.1, 2.10]
  cuda: [auto, cpu, 11.8]
  gcc: [11, 13]
  python: [3.10, 3.11]
  exclude:
    - {torch: 2.4.1, gcc: 13}
  include:
    - {torch: 1.6.0, cuda: cpu}
arch: [8.0, 9.0+PTX]
host: {driver: 535.104.05, gpu: A100}
sources:
  torch: "https://wheels.example/{variant}"
  cuda: image
  base_image: "my/cuda:{cuda}-devel"
  pip_index: https://index.example/simple
  conda_channel: https://conda.example/forge
  ca_bundle: ca.crt
requirements: [torchvision]
targets:
  roi:
    <<: *shared
    path: ops
    subdir: roi
    modules: [roi._C]
    needs: [apex]
    env: {WITH_DCN: "1"}
    patches: [{file: uint8.patch, when: {torch: "<1.2"}}]
    smoke: {file: smoke/roi.py, files: [configs]}
    devices: [cuda]
    require: [fp16]
    expect_fail: [{torch: ">=2.6", cause: torch-api-removed, stage: build}]
    build: python setup.py bdist_wheel
    requirements: [numpy<2]
    apt: [libjpeg-dev]
    network: true
    build_gpu: true
    forward_only: true
  apex: {preset: apex, ref: 22.10}
  correlation:
    pypi: spatial-correlation-sampler==0.5.0
    smoke: smoke/roi.py
  remote:
    git: https://git.example/team/ops.git
    ref: v1.0
    smoke: {command: "python train.py --steps 2", files: [train.py, configs]}
