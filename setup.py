"""Packs the Python roots and the built engine as one wheel. The metadata is in pyproject.toml."""

import sys
from pathlib import Path

from setuptools import Distribution, find_namespace_packages, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

sys.path.insert(0, str(Path(__file__).parent))

from build_support import engine

#: Each root adds one package to the installed tree.
ROOTS = {"firesteel": "python", "firesteel.worker": "udf-worker", "firesteel.pandas": "pandas-api"}


class BuildWithEngine(build_py):
    def run(self) -> None:
        super().run()
        engine.build(engine.IN_CHECKOUT if self.editable_mode else Path(self.build_lib, "firesteel", "_engine"))


class PlatformDistribution(Distribution):
    """The Java runtime ties the package to a platform."""

    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    package_dir={package: f"{root}/{package.replace('.', '/')}" for package, root in ROOTS.items()},
    packages=[
        name
        for package, root in ROOTS.items()
        for name in find_namespace_packages(root, include=[f"{package}*"], exclude=["*._engine*", "*.__pycache__"])
    ],
    package_data={"firesteel": ["py.typed"]},
    distclass=PlatformDistribution,
    cmdclass={"build_py": BuildWithEngine, "bdist_wheel": WheelForAnyPython},
)
