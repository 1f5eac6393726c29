"""The installed command, and the defaults that keep the app to this machine."""

import io
import subprocess
import sys
import tomllib
import zipfile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.site import ROOT, serve
from ui import launch


@pytest.fixture
def started(monkeypatch):
    """Runs the command up to the point where Streamlit would start, and gives its flags."""

    def start(*arguments):
        calls = []
        monkeypatch.setattr(sys, "argv", ["backprop-lab", *arguments])
        monkeypatch.setattr(launch.cli, "main", lambda flags, prog_name: calls.append(flags))
        monkeypatch.setattr(launch.os, "environ", {})
        launch.main()
        return " ".join(calls[0][2:])

    return start


def test_by_default_nothing_leaves_this_machine(started):
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == config["browser"]["serverAddress"] == "localhost"
    assert config["browser"]["gatherUsageStats"] is False
    assert started("--theme.base", "dark") == "--theme.base dark"


def test_the_classroom_flag_opens_it_and_prints_the_address(started, monkeypatch, capsys):
    def interface(address):
        return [SimpleNamespace(address=address, family=SimpleNamespace(name="AF_INET"))]

    found = {"lo": interface("127.0.0.1"), "wifi": interface("192.0.2.7"), "unplugged": interface("192.0.2.9")}
    monkeypatch.setattr(launch.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        launch.psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "unplugged") for n in found}
    )
    assert started("--classroom", "--server.port=9000") == "--server.port 9000 --server.address 0.0.0.0"
    printed = capsys.readouterr().out
    assert [word for word in printed.split() if word.startswith("http")] == ["http://192.0.2.7:9000/"]
    assert "█" in printed


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp950"])
def test_the_qr_code_is_printed_in_any_encoding(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), encoding))
    launch.invite(["192.0.2.7"], 8501)
    assert b"http://192.0.2.7:8501/" in printed.getvalue()
    assert printed.getvalue().count(b"\x1b[7m") > 100  # its light squares


def test_the_wheel_runs_from_any_folder_with_no_generic_names(tmp_path, visit):
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    installed = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name}
    assert installed == {"nncore", "backprop_lab"}

    site = tmp_path / "site"
    subprocess.run([*pip, "install", "--no-deps", "--no-index", "--target", site, wheel], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site))
        with serve([str(site / "bin" / "backprop-lab"), "--classroom"], tmp_path) as server:
            page = visit(server.url + "backprop?data=iris")
            expect(page.locator(".note")).to_contain_text("Example 1 of 105")
            expect(page.get_by_text("Deploy")).to_have_count(0)
            page.get_by_role("link", name="Home", exact=True).click()
            page.get_by_role("button", name="Invite the class").click()
            expect(page.get_by_text(server.url)).to_be_visible()
