// log(1 + exp(x)), in place on doubles. With none of torch's headers, it compiles in a second.
#include <Python.h>

#include <cmath>

static PyObject* forward(PyObject*, PyObject* arguments) {
  Py_ssize_t address, count;
  if (!PyArg_ParseTuple(arguments, "nn", &address, &count)) return nullptr;
  double* x = reinterpret_cast<double*>(address);
  for (Py_ssize_t i = 0; i < count; ++i) {
    x[i] = std::fmax(x[i], 0.0) + std::log1p(std::exp(-std::fabs(x[i])));
  }
  Py_RETURN_NONE;
}

static PyMethodDef methods[] = {{"forward", forward, METH_VARARGS, nullptr}, {}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_C", nullptr, -1, methods};

PyMODINIT_FUNC PyInit__C() { return PyModule_Create(&module); }
