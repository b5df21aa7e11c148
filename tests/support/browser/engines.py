"""Debian's Firefox and WebKitGTK under Selenium, with a new profile and no way off the host."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager

import psutil
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser.marionette import Marionette

PATIENCE_S = 60

# Runs a program, and ends its whole process group when stdin closes, as it does if we are killed.
_TETHERED = 'exec 3<&0; { read -r _ <&3; kill -TERM 0; } & exec "$@"'

# Marionette itself turns off updates, telemetry and the first-run pages.
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "network.cookie.cookieBehavior": 1,  # No third-party cookies.
    "network.proxy.type": 1,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "services.settings.server": "data:,",
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
}
# The toolbars would keep a window wider than a phone.
_FIREFOX_STYLE = ":root { min-width: 0 !important } #navigator-toolbox { display: none }"
_GTK_STYLE = "* { min-width: 0; margin: 0; padding: 0; border: 0 }"


@contextmanager
def firefox(home):
    with ExitStack() as stack:
        proxy_port = stack.enter_context(_dead_end())
        ports = dict.fromkeys(("network.proxy.http_port", "network.proxy.ssl_port"), proxy_port)
        pairs = (json.dumps(pair)[1:-1] for pair in (_FIREFOX_PREFERENCES | ports).items())
        _write(home / "user.js", "".join(f"user_pref({pair});\n" for pair in pairs))
        _write(home / "chrome/userChrome.css", _FIREFOX_STYLE)
        command = ["firefox-esr", "--headless", "--marionette", "--profile", home]
        process = stack.enter_context(_start(command, home, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1"))
        connection = stack.enter_context(closing(Marionette(_port_of(process), PATIENCE_S)))
        yield Remote(connection, options=ArgOptions())


@contextmanager
def webkit(home):
    with ExitStack() as stack:
        proxy_port = stack.enter_context(_dead_end())
        _write(home / ".config/gtk-3.0/gtk.css", _GTK_STYLE)
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1280x24", "-nolisten", "tcp"]
        screen = stack.enter_context(_start(command, home, stdout=subprocess.PIPE))
        display = f":{int(screen.stdout.readline())}"
        command = ["WebKitWebDriver", "--host=127.0.0.1", "--port=0"]
        process = stack.enter_context(_start(command, home, DISPLAY=display))
        url = f"http://127.0.0.1:{_port_of(process)}"
        config = ClientConfig(url, proxy=Proxy({"proxyType": "DIRECT"}), timeout=PATIENCE_S)
        connection = stack.enter_context(closing(RemoteConnection(client_config=config)))
        options = WebKitGTKOptions()
        options.add_argument("--automation")
        options.add_argument("--cookies-policy=no-third-party")
        options.add_argument(f"--proxy=http://127.0.0.1:{proxy_port}")
        options.add_argument("--ignore-host=127.0.0.1")
        options.add_argument("--ignore-host=localhost")
        yield Remote(connection, options=options)


ENGINES = {"firefox": firefox, "webkit": webkit}


@contextmanager
def _dead_end():
    """A port that refuses every connection: the proxy for all hosts but this one."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _start(command, home, stdout=None, **variables):
    """Leaving the process's `with` closes its stdin, which ends it."""
    assert shutil.which(command[0]), f"the tests need {command[0]} on PATH; see scripts/test"
    variables |= {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"}
    # Or GTK would start a daemon, and talk to the machine's own.
    variables |= {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SESSION", "SYSTEM")}
    return subprocess.Popen(
        ["sh", "-c", _TETHERED, "sh", *command],
        stdin=subprocess.PIPE,
        stdout=stdout,
        env=variables,
        start_new_session=True,
    )


def _port_of(process):
    def listening(_):
        assert process.poll() is None, f"{process.args} has ended"
        sockets = psutil.Process(process.pid).net_connections("tcp4")
        return [each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN]

    [port] = WebDriverWait(None, PATIENCE_S, 0.05).until(listening, "no port was opened")
    return port
