# For `make test-gpu`. prove.py holds what each target must give.
x-cube: &cube {path: cube, build: sh build.sh, smoke: smoke.py}
targets:
  swish: {path: ../../examples/ops/swish, smoke: ../../examples/ops/swish/smoke.py}
  registered: {path: registered, smoke: smoke.py}
  first-use: {path: first_use, smoke: smoke.py}
  ctypes: {<<: *cube, env: {PLANT: nothing}}
  own-tests: {<<: *cube, env: {PLANT: nothing}, smoke: {pytest: checks/cube_suite.py}}
  forward-only: {<<: *cube, env: {PLANT: no_backward}, forward_only: true}
  build-gpu:
    <<: *cube
    env: {PLANT: nothing}
    build_gpu: true
    build: python -c 'import torch; torch.ones(1).cuda()' && sh build.sh

  fp32-only: {<<: *cube, env: {PLANT: fp32_only}, require: [fp16]}
  wrong-kernel: {<<: *cube, env: {PLANT: wrong_kernel}, require: [cpu-gpu]}
  no-backward: {<<: *cube, env: {PLANT: no_backward}}
  cpu-fallback: {<<: *cube, env: {PLANT: cpu_fallback}}
  illegal-access: {<<: *cube, env: {PLANT: illegal_access}}
  other-gpu: {<<: *cube, env: {PLANT: other_gpu}}
  other-gpu-hidden: {<<: *cube, env: {PLANT: other_gpu_hidden}}
  no-device-guard: {<<: *cube, env: {PLANT: no_device_guard}, require: [second-device]}
