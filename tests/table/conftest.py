import pytest

from tests.table.harness import Table


@pytest.fixture
def open_table(home):
    tables = []

    def opened(**options):
        tables.append(Table(home, **options))
        return tables[-1]

    yield opened
    for table in tables:
        table.close()


@pytest.fixture
def table(open_table):
    return open_table()
