# Toolkits, architectures and drivers. The keys are described in rules.py.

- cause: cuda-mismatch
  rank: root
  match:
    - detected CUDA version \((?P<found>[\d.]{1,10})\) mismatches.{0,80}\((?P<wanted>[\d.]{1,10})\)
  advice: >-
    The toolkit is CUDA {found} and torch was built with {wanted}. Set CUDA_HOME to a {wanted}
    toolkit, or install a torch built with {found}.

- cause: cuda-mismatch
  rank: root
  match:
    - version of Cuda that does\s+not match the version used to compile.{0,80} with Cuda (?P<wanted>\d{1,2}\.\d{1,2})
  advice: apex needs nvcc to equal torch's CUDA, minor version included. Set CUDA_HOME to a {wanted} toolkit.

- cause: cuda-mismatch
  rank: root
  match:
    - detected CUDA version.{0,20} mismatches
    - mismatches the version that was used to compile
    - extensions are being compiled with a version of Cuda that does
    - were compiled with different CUDA (?:major )?versions
    - Installed CUDA version [\d.]{1,10} does not match the version torch was compiled with
    - cuDNN version (?:incompatibility|mismatch)
    - CUDA compiler and CUDA toolkit headers are incompatible
    - Your installed Caffe2 version uses CUDA.{0,100}(?:but|however)
    - Found two conflicting CUDA (?:versions|installs)
    - \bCUDA version mismatch
    - CUDA version .{0,60}(?:does not|doesn't) match .{0,60}(?:torch|CUDA)
    - (?:CUDA|nvcc) version .{0,40}(?:is different from|differs from|is incompatible with) .{0,40}torch
    - cusparseGetErrorString.{0,40}(?:conflict|incompatible|ambiguat)
    - Unknown option '-+generate-dependencies-with-compile
    - Unsupported \.version [\d.]+; current version is
    - version of CUB in your include path is not compatible with this release of Thrust
    - nvlink (?:fatal|error).{0,200}newer than toolkit

- cause: cuda-mismatch
  rank: likely
  match:
    - is only supported on CUDA (?P<limit>\d{1,2}(?:\.\d)?) and above
    - CUDA (?:version )?(?P<limit>\d{1,2}\.\d) or (?:higher|later|newer) is required
  advice: This code needs CUDA {limit} or newer. Use such a toolkit, and a torch built with it.

# Names that came or went with a toolkit. One that every toolkit has points to a missing #include.
- cause: cuda-mismatch
  rank: likely
  match:
    - |-
      '(?P<name>CUDA_R_(?:16B?F|8F_\w+)|cublasLt\w+_t|CUBLASLT_\w+|CUBLAS_(?:COMPUTE|TF32|DATA)_\w+|cublas(?:SetWorkspace|GetStatusString)
      |CUSPARSE_\w*ALG\w*|cusparse[SDCZX]csr\w+|cudaMallocAsync|cudaGraph\w+|CUtensorMap\w*)' (?:is undefined|was not declared)
  advice: This toolkit has no {name}. Use the CUDA version that the code was written for, and a torch built with it.

- cause: cuda-missing
  match:
    - CUDA_HOME'? (?:environment variable )?(?:is not set|does not exist|not set|is None|is undefined|must be set|(?:is )?not (?:found|defined))
    - Cannot find CUDA_HOME
    - \bnvcc was not found
    - CUDA was not found on the system
    - "\\bnvcc(?:\\.exe)?'?(?: failed)?[:：] ?(?:command )?(?:not found|No such file|Aucun fichier|没有那个文件|未找到命令)"
    - "No such file or directory: '[^']{0,300}\\bnvcc(?:\\.exe)?'"
    - (?:Command )?'nvcc' (?:not found|is not recognized)
    - "command not found: nvcc"
    - nvcc binary could not be located
    - The CUDA \w+ path could not be located
    - (?:Could not|Cannot|Unable to|Failed to) (?:find|locate) '?nvcc\b
    - No CMAKE_CUDA_COMPILER could be found
    - CUDA_TOOLKIT_ROOT_DIR not found or specified
    - Could NOT find (?:CUDA|CUDAToolkit|CUDNN)\b
    - uses CUDA but I cannot find the CUDA
    - "\\b(?:cicc|ptxas|fatbinary|cudafe\\+\\+): (?:command )?not found"
    - cannot find -l(?:cuda|cublas|cusparse|cusolver|curand|cufft|cudnn|nvrtc|nvToolsExt|nccl)
    - |-
      (?:error|错误)[:：] (?:cannot open (?:source|include) file:? )?'?(?:cuda(?:_(?:runtime|runtime_api|fp16|bf16|fp8|profiler_api|pipeline|device_runtime_api))?
      |cublas(?:_v2|Lt)?|cusparse|cusolver\w*|curand\w*|cufft\w*|cudnn\w*|nvrtc|nccl|nvToolsExt|nvtx3/\w+|crt/\w+|cub/[\w/]+
      |thrust/[\w/]+|device_launch_parameters|cooperative_groups|vector_types|driver_types)\.(?:h|cuh)\b
    - "error: (?:nv/target|cuda/std/\\w+): No such file"
    - "(?:(?<![\\w/])|cuda/include/)cu(?:da(?:_runtime\\w*)?|blas_v2|sparse|solverDn|dnn)\\.h'?: No such file or directory"
    - "NotImplementedError: Cuda is not availab"
    - No CUDA toolset found
    - Specify CUDA_TOOLKIT_ROOT_DIR
    - CUDA(?:_PATH| toolkit| installation| compiler)? (?:is |was )?(?:not found|could not be found)\b
    - Could not (?:find|locate) (?:a |the )?CUDA (?:toolkit|installation)

- cause: cuda-missing
  match: ['unsupported operand type\(s\) for \+: .NoneType. and .str.']
  near: bin/nvcc|cuda_bare_metal_version|CUDA_HOME

- cause: cuda-missing
  match:
    - Torch not compiled with CUDA enabled
    - module 'torch\._C' has no attribute '_cuda_\w+'
    - cuda_cmake_macros\.h'?:? (?:No such file|file not found)
    - cannot find -l(?:c10_cuda|torch_cuda)
    - PyTorch is not linked with support for cuda devices
    - Cannot initialize CUDA without ATen_cuda library
  advice: >-
    This torch has no CUDA. Install a CUDA build of it; in a matrix, a target with no CPU path takes
    `devices: [cuda]`.

# Many setup.py files only warn of it, and trip further down.
- cause: cuda-missing
  rank: warning
  match: ['\bnvcc was not found']
  explains: bare_metal_version|CUDA_HOME

- cause: cuda-missing
  match: ["name 'bare_metal_version' is not defined"]

- cause: cuda-missing
  only: [cpu]
  match: ['error: THC/\w+\.(?:h|cuh)\b']

- cause: arch-unsupported
  match:
    - Unsupported gpu architecture '?(?P<arch>(?:compute|sm)_\w{1,8})
    - Value '(?P<arch>(?:compute|sm)_\w{1,8})' is not defined for option
  advice: >-
    This nvcc cannot compile for {arch}. Use a toolkit that can, or take it out of `arch`,
    TORCH_CUDA_ARCH_LIST or setup.py's -gencode flags. {port}

- cause: arch-unsupported
  match:
    - Unknown CUDA arch \((?P<arch>[^)]{0,20})\)
  advice: >-
    This torch does not know architecture {arch}. Use a newer torch, or set TORCH_CUDA_ARCH_LIST to
    an older architecture with +PTX.

- cause: arch-unsupported
  match:
    - Unsupported gpu architecture
    - Unknown CUDA Architecture Name
    - no kernel image is
    - (?:cudaErrorNoKernelImageForDevice|CUDA_ERROR_NO_BINARY_FOR_GPU)
    - (?:(?:error|failed)\b.{0,80}|^'?)invalid device function
    - invalid value for --gpu-architecture
    - requires \.target sm_\d+ or higher
    - not supported on \.target 'sm_
    - cuda runtime error \((?:8|48|98|209)\)
    - CUDNN_STATUS_ARCH_MISMATCH
    - CUBLAS_STATUS_ARCH_MISMATCH
    - only supports (?:Ampere|Turing|Hopper) GPUs or newer
    - \brequires (?:an? )?(?:A100|H100|Ampere|Hopper)\b.{0,20} GPUs?\b
    - (?:requires|only supported on|only supports)\b.{0,40} (?:compute|CUDA) capability (?:of )?(?:at least |>=? ?)?\d
    - GPUs with compute capability (?:below|less than) [\d.]+ are not supported
    - is too old to be supported by the triton GPU compiler
    - identifier '__(?:hfma2?|hadd2?|hmul2?|hsub2?|dp4a|ldg)' is undefined
    - no device code for\b
    - \brequires? (?:an? )?(?:GPU with )?sm_?\d{2,3}\+? or (?:higher|newer|later|greater)
    - Expected is_sm\d\w+.{0,40} to be true
    - CUDA architecture \S{1,12} is not supported
    - only supported (?:for|on) (?:sm_?|compute_)\d\d

- cause: arch-unsupported
  match: ["no instance of overloaded function 'atomicAdd' matches"]
  near: argument types are. \((?:double \*, double|__half2? \*, )
  advice: atomicAdd needs architecture 6.0 for double and 7.0 for half. Build only for those and newer.

- cause: arch-unsupported
  match: ["IndexError: list index out of range"]
  near: _get_cuda_arch_flags|arch_list\[-1\]
  advice: No GPU is visible, so torch cannot choose an architecture. Set TORCH_CUDA_ARCH_LIST.

- cause: arch-unsupported
  rank: warning
  match:
    - with CUDA capability sm_\d+ is not compatible with the current PyTorch
    - no longer supports this GPU because it is too old
    - requires CUDA_VERSION >= \d+ (?:for|to)
  explains: CUDA (?:runtime )?error(?!. out of mem)|CUDNN_STATUS_|cublas runtime error

- cause: driver-too-old
  rank: root
  match:
    - driver version is insufficient
    - NVIDIA driver on your system is too old
    - (?:cudaErrorInsufficientDriver|CUDA_ERROR_UNSUPPORTED_PTX_VERSION|cudaErrorUnsupportedPtxVersion)
    - cuda runtime error \((?:35|222|804)\)
    - PTX was compiled with an unsupported toolchain
    - forward compatibility was attempted on non supported HW
    - API call is not supported in the installed CUDA driver
    - please update your driver to a newer version
    - "This container was built for NVIDIA Driver Release [\\d.]+ or later"

- cause: driver-too-old
  rank: root
  match:
    - NVIDIA driver on your system is too old
    - driver version is insufficient for CUDA runtime
  explains: &no_gpu |-
    No CUDA GPUs are available|is_available\(\) is False|no GPUs? found|CUDA (?:is )?(?:not |un)available
    |not able to use GPU

- cause: driver-too-old
  rank: warning
  match:
    - NVIDIA driver on your system is too old
    - forward compatibility was attempted on non supported HW
  explains: *no_gpu
