"""Has CMake build the Python package. CMAKE_ARGS in the environment adds options; see docs/python.md."""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        options = ["-DOGIVE_BUILD_PYTHON=ON", "-DOGIVE_BUILD_PROGRAM=OFF", "-DOGIVE_BUILD_TESTS=OFF",
                   "-DOGIVE_INSTALL=OFF", "-DOGIVE_WHOLE_UNITS=ON", f"-DPython3_EXECUTABLE={sys.executable}"]
        if importlib.util.find_spec("pybind11"):  # Otherwise the system's.
            import pybind11
            options.append(f"-Dpybind11_ROOT={pybind11.get_cmake_dir()}")
        if shutil.which("ninja"):
            options += ["-G", "Ninja"]
        options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(os.cpu_count() or 1, 4))
        # As deep as build/, so that a compiler cache sees the same paths.
        with tempfile.TemporaryDirectory(prefix="build-", dir=ROOT) as folder:
            subprocess.run(["cmake", "-S", ROOT, "-B", folder, *options], check=True)
            subprocess.run(["cmake", "--build", folder, "--target", "python_package", "--parallel", jobs], check=True)
            shutil.copytree(Path(folder, "python", "ogive"), Path(self.get_ext_fullpath(extension.name)).parent,
                            dirs_exist_ok=True)


setup(version=re.findall(r"project\(ogive VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0],
      packages=[],
      ext_modules=[Extension("ogive._core", sources=[])],
      cmdclass={"build_ext": BuildWithCMake},
      options={"build": {"build_base": "build-wheel"}})
