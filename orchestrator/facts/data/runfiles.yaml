# NVIDIA's installers for Linux x86-64, which torchmatrix unpacks and never runs. None was fetched.
# Addresses and hashes: the cuda package of spack/spack-packages at 076d942; for 9.2, CUDA_full in
# JuliaPackaging/Yggdrasil. How they unpack: those two, and cudatoolkit/common.nix in NixOS/nixpkgs.
# That they still exist: that commit of Spack, which goes up to CUDA 13.4.2 of 2026, offers all but
# 9.2.148. oldcard-lab/llama-cuda102 installs 10.2's; its development line's last test is dated
# 2026-11-23. That is the only dated evidence of a download.
8.0:
  url: https://developer.nvidia.com/compute/cuda/8.0/Prod2/local_installers/cuda_8.0.61_375.26_linux-run
  sha256: 9ceca9c2397f841024e03410bfd6eabfd72b384256fbed1c1e4834b5b0ce9dc4
9.0:
  url: https://developer.nvidia.com/compute/cuda/9.0/Prod/local_installers/cuda_9.0.176_384.81_linux-run
  sha256: 96863423feaa50b5c1c5e1b9ec537ef7ba77576a3986652351ae43e66bcd080c
9.1:
  url: https://developer.nvidia.com/compute/cuda/9.1/Prod/local_installers/cuda_9.1.85_387.26_linux
  sha256: 8496c72b16fee61889f9281449b5d633d0b358b46579175c275d85c9205fe953
9.2:
  url: https://developer.nvidia.com/compute/cuda/9.2/Prod2/local_installers/cuda_9.2.148_396.37_linux
  sha256: f5454ec2cfdf6e02979ed2b1ebc18480d5dded2ef2279e9ce68a505056da8611
10.0:
  url: https://developer.nvidia.com/compute/cuda/10.0/Prod/local_installers/cuda_10.0.130_410.48_linux
  sha256: 92351f0e4346694d0fcb4ea1539856c9eb82060c25654463bfd8574ec35ee39a
10.1:
  url: https://developer.download.nvidia.com/compute/cuda/10.1/Prod/local_installers/cuda_10.1.243_418.87.00_linux.run
  sha256: e7c22dc21278eb1b82f34a60ad7640b41ad3943d929bebda3008b72536855d31
10.2:
  url: https://developer.download.nvidia.com/compute/cuda/10.2/Prod/local_installers/cuda_10.2.89_440.33.01_linux.run
  sha256: 560d07fdcf4a46717f2242948cd4f92c5f9b6fc7eae10dd996614da913d5ca11
11.0:
  url: https://developer.download.nvidia.com/compute/cuda/11.0.3/local_installers/cuda_11.0.3_450.51.06_linux.run
  sha256: b079c4e408adf88c3f1ffb8418a97dc4227c37935676b4bf4ca0beec6c328cc0
11.1:
  url: https://developer.download.nvidia.com/compute/cuda/11.1.1/local_installers/cuda_11.1.1_455.32.00_linux.run
  sha256: 3eae6727086024925ebbcef3e9a45ad379d8490768fd00f9c2d8b6fd9cd8dd8f
11.2:
  url: https://developer.download.nvidia.com/compute/cuda/11.2.2/local_installers/cuda_11.2.2_460.32.03_linux.run
  sha256: 0a2e477224af7f6003b49edfd2bfee07667a8148fe3627cfd2765f6ad72fa19d
11.3:
  url: https://developer.download.nvidia.com/compute/cuda/11.3.1/local_installers/cuda_11.3.1_465.19.01_linux.run
  sha256: ad93ea98efced35855c58d3a0fc326377c60917cb3e8c017d3e6d88819bf2934
11.4:
  url: https://developer.download.nvidia.com/compute/cuda/11.4.4/local_installers/cuda_11.4.4_470.82.01_linux.run
  sha256: 44545a7abb4b66dfc201dcad787b5e8352e5b7ddf3e3cc5b2e9177af419c25c8
11.5:
  url: https://developer.download.nvidia.com/compute/cuda/11.5.2/local_installers/cuda_11.5.2_495.29.05_linux.run
  sha256: 74959abf02bcba526f0a3aae322c7641b25da040ccd6236d07038f81997b73a6
11.6:
  url: https://developer.download.nvidia.com/compute/cuda/11.6.2/local_installers/cuda_11.6.2_510.47.03_linux.run
  sha256: 99b7a73dcc52a52cef4c1fceb4a60c3015ac9b6404082c1677d9efdaba1d4593
11.7:
  url: https://developer.download.nvidia.com/compute/cuda/11.7.1/local_installers/cuda_11.7.1_515.65.01_linux.run
  sha256: 52286a29706549b7d0feeb0e7e3eca1b15287c436a69fa880ad385b1be3e04db
11.8:
  url: https://developer.download.nvidia.com/compute/cuda/11.8.0/local_installers/cuda_11.8.0_520.61.05_linux.run
  sha256: 9223c4af3aebe4a7bbed9abd9b163b03a1b34b855fbc2b4a0d1b706ac09a5a16
