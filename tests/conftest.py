from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--host",
        choices=["streamlit", "site"],
        default="streamlit",
        help="the host for the browser tests that are marked as needing one",
    )
    parser.addoption("--far", action="store_true", help="also test Firefox, WebKit and JupyterLab")


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "far" and not config.getoption("--far")) or None


def pytest_collection_modifyitems(config, items):
    """`--host site` runs only the tests that are about the site. By default all the others run."""
    if config.getoption("--host") == "site":
        items[:] = [item for item in items if any(map(item.get_closest_marker, ("site", "hosts")))]
    else:
        items[:] = [item for item in items if not item.get_closest_marker("site")]
