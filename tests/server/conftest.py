import pytest

from tests.server.serving import Site


@pytest.fixture
def open_site(home):
    sites = []

    def opened(**options):
        sites.append(Site(home, **options))
        return sites[-1]

    yield opened
    for site in sites:
        site.close()


@pytest.fixture
def site(open_site):
    return open_site()


@pytest.fixture
def table(site):
    return site.table
