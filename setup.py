from setuptools import setup

setup(
    cffi_modules=["native/build.py:index", "native/build.py:pictures"],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
