import pytest
from playwright.sync_api import sync_playwright

from tests.support.phone import Phone, chromium_path, launch
from tests.support.servers import Server


@pytest.fixture(scope="session")
def browser():
    if not chromium_path(whole=True):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One for all, as starting it takes longer than most tests. Each makes a group of its own."""
    shared = Server(tmp_path_factory.mktemp("browser") / "data").start()
    yield shared
    shared.kill()


@pytest.fixture
def own_server(make_server):
    """For a test that stops it."""
    return make_server().start()


@pytest.fixture
def new_phone(browser):
    phones = []

    def make(url, **options):
        phones.append(Phone(browser, **options))
        return phones[-1].open(url)

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []
