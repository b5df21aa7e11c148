"""The example site, on a loopback port of another site than the house's."""

import importlib.util
import os
import threading
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import uvicorn

from cutcard.web.server.serving import listen
from tests.support.clients.site import Site

_SOURCE = Path(__file__).parents[3] / "examples/site/app.py"


def load_example(house_url, key, directory):
    settings = {"CUTCARD_URL": house_url, "CUTCARD_KEY": key, "SITE_BOOKS": f"{directory}/site.db"}
    spec = importlib.util.spec_from_file_location("example_site", _SOURCE)
    module = importlib.util.module_from_spec(spec)
    with patch.dict(os.environ, settings):
        spec.loader.exec_module(module)
    return module


@contextmanager
def example_site(casino, directory):
    """Gives its `Site`, with the `url` of its page. To a browser, localhost is not 127.0.0.1."""
    listener = listen("127.0.0.1", 0)
    origin = f"http://localhost:{listener.getsockname()[1]}"
    site = Site(casino, "Example Casino", [origin])
    site.url = f"{origin}/"
    app = load_example(casino.url, site.key, directory).app
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield site
    finally:
        server.should_exit = True
        thread.join()
