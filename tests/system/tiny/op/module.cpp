#include <Python.h>

double factor();

static PyObject* get(PyObject*, PyObject*) { return PyFloat_FromDouble(factor()); }

static PyObject* scale(PyObject*, PyObject* arguments) {
  Py_ssize_t address, count;
  if (!PyArg_ParseTuple(arguments, "nn", &address, &count)) return nullptr;
  for (Py_ssize_t i = 0; i < count; ++i) reinterpret_cast<double*>(address)[i] *= factor();
  Py_RETURN_NONE;
}

static PyMethodDef methods[] = {
    {"factor", get, METH_NOARGS, nullptr}, {"scale", scale, METH_VARARGS, nullptr}, {}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_C", nullptr, -1, methods};

PyMODINIT_FUNC PyInit__C() { return PyModule_Create(&module); }
