"""Whom the server answers, and that no connection makes it ask the internet."""

import importlib
import socket
from http.client import HTTPConnection
from unittest import mock
from urllib.parse import urlparse

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.site import STREAMLIT_RUN, serve


def answers(server, host):
    """The page's status and text, and whether a WebSocket opens. Only the header names the host."""
    address = urlparse(server.url)
    connection = HTTPConnection(address.netloc)
    connection.request("GET", "/train", headers={"Host": host})
    page = connection.getresponse()
    with socket.create_connection((address.hostname, address.port)) as line:
        try:
            with connect(f"ws://{host}/_stcore/stream", sock=line, origin=f"http://{host}", proxy=None):
                opens = True
        except InvalidStatus:
            opens = False
    return page.status, opens, page.read().decode()


@pytest.mark.parametrize(
    "host", ["localhost:8501", "192.0.2.7:8501", "[2001:db8::7]:8501", "lectern", "lectern.local", "lab.streamlit.app"]
)
def test_addresses_and_local_names_are_answered(server, host):
    assert answers(server, host)[:2] == (200, True)


@pytest.mark.parametrize(
    "name", ["lab.example.edu", "127.0.0.1.example.org", "localhost.example.org", "a.local.example"]
)
def test_a_public_name_is_refused_with_the_flag_that_allows_it(server, name):
    status, opens, text = answers(server, f"{name}:8501")
    assert (status, opens) == (403, False)
    assert f"--server.allowedHosts {name}\n" in text


def test_that_flag_allows_that_name_alone():
    with serve([*STREAMLIT_RUN, "--server.allowedHosts", "lab.example.edu"]) as server:
        assert answers(server, "lab.example.edu")[:2] == (200, True)
        assert not answers(server, "other.example.edu")[1]


def test_a_connection_from_another_site_causes_no_request():
    importlib.reload(net_util)
    with mock.patch("requests.get") as get, mock.patch("socket.socket") as opened:
        get.return_value.text = "192.0.2.1"
        assert is_url_from_allowed_origins("http://192.0.2.1")  # Streamlit by itself
        assert get.called
        importlib.reload(net_util)
        get.reset_mock(), opened.reset_mock()
        importlib.reload(importlib.import_module("app"))
        assert not is_url_from_allowed_origins("http://192.0.2.1")
        assert not get.called and not opened.called
