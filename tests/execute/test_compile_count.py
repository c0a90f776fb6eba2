"""Reading a build's progress from the lines that each kind of build prints."""

import pytest

from orchestrator.execute.live_log import CompileCount

NINJA = """\
building 'a._C' extension
Emitting ninja build file /job/build/build.ninja...
[1/2] c++ -MMD -MF a.o.d -c a.cpp -o a.o
a.cpp:3:1: warning: unused variable 'x' [1/2]
[2/2] /opt/cuda/bin/nvcc -c k.cu -o k.o
g++ -shared a.o k.o -o a/_C.so
building 'b._C' extension
[1/1] c++ -MMD -MF b.o.d -c b.cpp -o b.o
"""
NO_NINJA = """\
building 'a._C' extension
x86_64-conda-linux-gnu-cc -pthread -fPIC -c a.cpp -o a.o
/usr/local/cuda/bin/nvcc -Iinclude -c k.cu -o k.o
g++-7 -pthread -shared a.o k.o -o a/_C.so
building 'b._C' extension
ccache gcc -c b.c -o b.o
gcc -shared b.o -o b/_C.so
"""
CMAKE = """\
-- Check for working CXX compiler: /usr/bin/c++ - skipped
[ 33%] Building CXX object CMakeFiles/op.dir/a.cpp.o
/usr/bin/c++ -o a.cpp.o -c a.cpp
[ 66%] Building CUDA object CMakeFiles/op.dir/k.cu.o
[100%] Linking CXX shared module op.so
[100%] Built target op
"""
FAILED = """\
[1/3] c++ -c a.cpp -o a.o
FAILED: a.o
c++ -c a.cpp -o a.o
[2/3] c++ -c b.cpp -o b.o
"""
ANNOUNCED = "== 3 files to compile\n"


@pytest.mark.parametrize(
    ("log", "shown"),
    [
        (ANNOUNCED + NINJA, "0 of 3; 1 of 3; 2 of 3; 3 of 3"),
        (ANNOUNCED + NO_NINJA, "0 of 3; 1 of 3; 2 of 3; 3 of 3"),
        (NINJA, "1 of 2; 2 of 2; 2; 3 of 3"),
        (NO_NINJA, "1 file compiled; 2; 3"),
        (CMAKE, "33%, file 1; 66%, file 2; 100%, file 2"),
        (FAILED, "1 of 3; 2 of 3"),
        ("[1/1] c++ -c a.cpp\n[1/1] c++ -c b.cpp", "1 of 1; 2 of 2"),
        ("  [1/8] Building CXX object a.o\n  [3/7] Building CXX object b.o", "1 of 8; 3 of 7"),
        ("== 1 files to compile\n[2/5] Building CXX object a.o", "0 of 1; 2 of 5"),
        ("[1/1] Cythonizing a.pyx\n[0/2] Re-checking globbed directories...\ngcc --version", ""),
    ],
)
def test_progress_is_read_from_a_builds_output(log, shown):
    seen = dict.fromkeys(filter(None, map(CompileCount().read, log.splitlines())))
    assert "; ".join(str(each).removesuffix(" files compiled") for each in seen) == shown
