import pytest


@pytest.fixture
def database_url(either_database):
    return either_database
