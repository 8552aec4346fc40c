from functools import partial

import pytest

from tests.models.databases import connection, labels_in


@pytest.fixture(scope="session", params=["sqlite", "duckdb", "postgresql"])
def sql(request):
    """Gives the labels that a model's export has for some rows, in each database in turn."""
    with connection(request.param) as database:
        yield partial(labels_in, database)
