from setuptools import setup

setup(name="double", version="1.0", py_modules=["double"])
