"""Makes each .slt file below this folder a test."""

import pytest

from tests.sql import slt


class SqlFile(pytest.File):
    def collect(self):
        def records(session):
            if reports := slt.run(session, self.path):
                pytest.fail("\n".join(reports), pytrace=False)

        yield pytest.Function.from_parent(self, name="records", callobj=records)


def pytest_collect_file(parent, file_path):
    return SqlFile.from_parent(parent, path=file_path) if file_path.suffix == ".slt" else None
