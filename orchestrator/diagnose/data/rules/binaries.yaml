# Compiled modules that do not load, or are not there. The keys are described in rules.py.

- cause: cuda-mismatch
  match:
    - undefined symbol ?:? ?'?_{0,2}(?:cuda[A-Z]|nvJitLink|cublas|cusparse|cusolver|cudnn|cufft|nvrtc|nccl|cupti)
    - symbol:? \w{1,200},? version lib(?:cu|nv)\w+\.so
    - version 'lib(?:cu|nv)\w+\.so[\d.]*' not found
  unless: __cudaRegisterLinkedBinary

- cause: cuda-missing
  only: [cpu]
  match: ['\blib(?:cu|nv|c10_cuda|torch_cuda)[\w-]{0,20}\.so[\d.]*: cannot open shared object']

- cause: cuda-mismatch
  match:
    - "\\b(?P<library>lib(?:cudart|cublas(?:Lt)?|cusparse|cusolver|curand|cufft|nvrtc|nvJitLink)\\.so\\.[\\d.]+): cannot open shared object"
    - "Error: ?(?P<library>lib(?:cudart|cublas|cusparse)\\.so\\.[\\d.]+)'?$"
  advice: >-
    The binary was linked against {library}, from a CUDA version that is not installed. Rebuild it
    with torch's CUDA, or install the build that matches torch.version.cuda.

- cause: cuda-missing
  match:
    - "\\b(?P<library>lib(?:cu(?:dart|blas|sparse|solver|rand|fft|dnn|pti|file)|nccl|nvrtc|nvToolsExt|nvshmem)[\\w-]{0,30}\\.so[\\d.]*): cannot open shared object"
    - (?P<library>lib(?:cublas|cudnn|cudart|nvrtc)\.so)\S{0,10} not found in the system path
  advice: Install the package that holds {library}, or put its folder on LD_LIBRARY_PATH.

- cause: cxx-abi
  match:
    - \b(?P<version>(?-i:GLIBCXX|CXXABI|GLIBC|GCC|GOMP)_[\d.]{1,12})'? not found
    - symbol:? \w{1,300},? version (?P<version>(?:GLIBCXX|CXXABI)_[\d.]{1,12})
  advice: >-
    The binary needs {version}, and the library that was loaded is older. Put the lib folder of the
    gcc that built it on LD_LIBRARY_PATH, or rebuild it on this system.

- cause: python-deps
  match: ['undefined symbol:? .?iJIT_\w+']
  advice: This torch was linked against an older MKL. Install mkl<2024.1.

# When the binary is known to be another torch's, a std::string in the symbol is beside the point.
- cause: stale-binary
  only: [stale]
  match: &torch_symbols
    - "undefined symbols? ?:? ?'?_?Z[A-Z]{0,5}(?:2at|3c10|4c10d|5torch|6caffe2|10onnx_torch|\\d+_*TH[A-Z]|8pybind11\\w{1,40}2at)"
    - "undefined symbols?:? '?(?:(?-i:TH[A-Z_])|aoti_torch_|state\\b)"
    - "undefined symbols?:? '?(?:\\w+ for )?(?:at|c10|torch|caffe2)::"
    - "Symbol not found(?::| in flat namespace) ['(]?_{0,2}Z[A-Z]{0,5}(?:2at|3c10|5torch|6caffe2)"

- cause: cxx-abi
  match: &string_symbols
    - "undefined symbols? ?:? ?'?_?Z[A-Z]{1,5}\\d\\w{0,600}?(?-i:Ss|cxx11)"
    - "undefined (?:symbols?:?|reference to) '?(?:at|c10|torch|caffe2)::.{0,400}(?:__cxx11|abi:cxx11|std::string)"
- cause: cxx-abi
  match:
    - "undefined symbols?:? '?(?-i:_?Z(?:T[VIST])?N?K?S[ts]|__cxa_|_ZdlPvm)"
  advice: >-
    The libstdc++ that was loaded is older than the gcc that built the binary. Put that gcc's lib
    folder on LD_LIBRARY_PATH, or rebuild with this system's g++.

- cause: stale-binary
  never: [fresh]
  match: *torch_symbols

- cause: stale-binary
  never: [fresh]
  match:
    - "\\blib(?:torch|c10|caffe2|ATen|shm|TH)\\w{0,20}\\.so[\\d.]*: cannot open shared object"
    - "Library not loaded: '?@rpath/lib(?:torch|c10|caffe2|ATen|shm)"
    - "Error: ?lib(?:torch|c10)\\w{0,20}\\.so[\\d.]*'?$"
  advice: >-
    Import torch before the extension. If that is so already, the binary is another torch build's:
    delete build/ and every *.so, and reinstall it with --no-cache-dir --no-build-isolation.

- cause: stale-binary
  never: [fresh]
  match:
    - Unrecognized tensor type ID
    - operator torchvision::\w+ does not exist
    - Couldn't load custom C\+\+ ops
    - No such operator torchvision::\w
    - (?:was|were) (?:built|compiled) (?:for|with|against) (?:a different |another )(?:version of )?(?:Py)?Torch
    - PyTorch version mismatch. DeepSpeed ops were compiled
    - "undefined symbol:? '?_?Py(?!Init)[A-Z_]\\w+"
    - module was compiled for Python [\d.]+, but the interpreter version is incompatible

- cause: stale-binary
  never: [fresh]
  rank: likely
  match: ['DLL load failed.{0,60}The specified procedure could not be found']

# Packages that go on without their binary, and say so.
- cause: stale-binary
  rank: warning
  never: [job]
  match: *torch_symbols
  unless: image Python extension|(?-i:Ss|cxx11)

- cause: cxx-abi
  rank: warning
  never: [job]
  match: *string_symbols
  unless: image Python extension

- cause: unresolved-symbol
  only: [job, fresh]
  never: [stale]
  match: ["undefined symbols?:? '?\\w", "undefined reference to '"]

- cause: extension-not-built
  match: ['the build compiled nothing: (?P<names>.{1,200}) came with the source']
  advice: >-
    Remove {names} from the source, so that the build makes it. To test it as it is, set
    `modules: []`.

- cause: extension-not-built
  match:
    - No module named '?(?:amp_C|apex_C|syncbn|mlp_cuda|fused_(?:layer_norm|adam|lamb|dense|weight_gradient_mlp)_cuda|fast_(?:layer_norm|multihead_attn)|fused_rotary_positional_embedding|fmhalib|scaled_\w*softmax_cuda)\b
    - \bapex\b.{0,80} requires cuda extensions
    - \bapex was installed without --c(?:uda|pp)_ext
    - MultiTensorApply.{0,60}is not available
    - install APEX with --c(?:pp|uda)_ext
  advice: >-
    apex is installed as Python only. Reinstall it from source with --no-build-isolation and
    APEX_CPP_EXT=1 APEX_CUDA_EXT=1, or --cpp_ext --cuda_ext for older revisions.

- cause: extension-not-built
  rank: likely
  match:
    - |-
      No module named '?(?!torch\.|tensorflow|numpy|scipy|pandas|sklearn)(?:[\w.]{0,100}[._])?
      (?:(?-i:_?C)|_?ext|_ext\.[\w.]*\w|_backend|plugin|extension|cuda|cpp|cpu|gpu|cuda_\w+|cudaops\w*|kernels?
      |gpu_nms|cpu_nms|cython_\w+|_mask)(?![\w.])
    - |-
      No module named '?(?:MultiScaleDeformableAttention|DCNv?\d?|chamfer(?:_\dD)?|emd|pointnet2_\w+|selective_scan\w*
      |__[a-z]\w+[a-z]|fused|upfirdn2d|pointops\w*|grid_subsampling|_?raymarching|_?gridencoder
      |diff_gaussian_rasterization|simple_knn|dropout_layer_norm|rotary_emb|fused_dense_lib|\w{1,60}CUDA
      |_(?:roi_\w+|nms|crop_and_resize)|\w+_sampler_backend|MinkowskiEngineBackend(?:\._C)?|(?:\w+\.)*ops\.\w+_op)(?![\w.])
    - cannot import name '?(?:(?-i:_C)|_?ext|_backend|\w{1,60}_(?:cuda|ext|cpp|cpu|gpu))(?!\w)(?!'? from '(?:torch|transformers|accelerate)[.'])
    - name '(?:(?-i:_C)|\w{1,60}_cuda|\w{1,60}_ext|amp_C|MSDA|fused)' is not defined
    - \bnot compiled with (?:GPU|CUDA) support
    - \bnot compiled with GPU\b
    - \bmiss in module _ext
    - (?:Could not|Cannot|Unable to|Failed to) (?:import|load) (?:the )?'?(?:_ext|(?-i:_C))\b
    - CUDA extension \w+ (?:module )?is not (?:found|installed|available)
    - "implementation for device cuda(?::\\d)? not found"
    - "Could not run '(?!aten::|quantized::)\\w+::[\\w.]+' with arguments from the 'CUDA' backend"
    - "'_OpNamespace' (?:'(?!aten|prim)\\w+' )?object has no attribute"
    - Could not find module '_\w+_(?:cpu|cuda)' in
    - (?:CUDA|C\+\+|fused|custom) (?:extensions?|ops?|kernels?) (?:is |are |was |were |configured but )?not (?:installed|built|compiled)
    - Please compile \w+ CUDA op
    - wasn't built with CUDA support
    - DeepSpeedCPUAdam' object has no attribute 'ds_opt_adam
    - "'NoneType' object has no attribute '\\w{1,60}_(?:fwd|bwd|forward|backward|cuda)'"
    - \bC\+\+ extensions? (?:is |are )?not available
    - compiled without (?:CUDA|GPU) support
    - (?:Please|need to|have to|forget to) (?:build|compile) .{0,60}(?:extension|ops\b|Cython components)
    - \bbuild_ext --inplace'? (?:first|to build)
  unless: "'(?:use|is|to|has|with|no)_(?:cuda|gpu|cpu)'"

- cause: extension-not-built
  match: ["'NoneType' object has no attribute 'origin'"]
  near: torch_(?:sparse|scatter|cluster|spline_conv)|\)\.origin\)

- cause: extension-not-built
  match: ["No module named '?\\w", '\.so: cannot open shared object']
  near: _import_module_from_library
  rank: likely
  advice: The just-in-time build left no module. Delete ~/.cache/torch_extensions, and load it with verbose=True.
