# Tries the Pythons that the arguments name, which may be patterns, until one has a working torch.
for pattern; do
    case $pattern in "~/"*) pattern=$HOME/${pattern#??} ;; esac
    for python in $pattern; do
        python=$(command -v "$python") || continue
        case $python in /*) ;; *) python=$PWD/$python ;; esac
        (cd "${0%/*}/.." && "$python" -B -m torchmatrix_probe.image) && exit
    done
done
exit 0
