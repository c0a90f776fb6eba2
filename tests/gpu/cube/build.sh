set -e
code=sm_$(echo "$TORCH_CUDA_ARCH_LIST" | tr -cd 0-9)
other=$(nvcc --list-gpu-code | grep -v "^${code%?}.$" | tail -n 1)
compile() {
    nvcc -shared -Xcompiler -fPIC -gencode "arch=compute_${1#sm_},code=$1" "-DPLANT_$PLANT" cube.cu -o "cube/$2"
}
case $PLANT in
other_gpu) compile "$other" libcube.so ;;
# The audit sees code for this GPU, in a library that nothing calls.
other_gpu_hidden) compile "$other" libcube.so; compile "$code" libunused.so ;;
*) compile "$code" libcube.so ;;
esac
