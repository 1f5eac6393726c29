"""The `backprop-lab` command. It is imported from the installed package, so it imports nothing from `ui`."""

import argparse
import ipaddress
import os
import sys
from pathlib import Path

import psutil
from streamlit.web import cli

APP = Path(__file__).parents[1] / "app.py"
CLASSROOM_URL = "BACKPROP_LAB_CLASSROOM_URL"  # the environment variable that tells the home page what to show
EVERY_INTERFACE = "0.0.0.0"


def network_addresses() -> list[str]:
    """This machine's addresses on the networks that it is connected to."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family.name == "AF_INET"
    ]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def invite(addresses: list[str], port: int) -> None:
    """Prints each address with its QR code."""
    import segno  # the home page imports this module, and should not wait for it

    if not addresses:
        print("This machine is on no network, so nobody else can reach the app.")
    for address in addresses:
        url = f"http://{address}:{port}/"
        print(f"\nStudents on this network can open {url}")
        # Half blocks make it smaller, where the output can hold them. Otherwise it is drawn in coloured spaces.
        segno.make_qr(url).terminal(out=sys.stdout, compact=sys.stdout.encoding.lower() == "utf-8")
    sys.stdout.flush()


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="backprop-lab",
        description="Starts Backprop Lab.",
        epilog="Other flags go to `streamlit run`.",
        allow_abbrev=False,
    )
    parser.add_argument("--classroom", action="store_true", help="open the app to the local network, with no password")
    parser.add_argument("--server.address", dest="address", help="listen on this address only")
    parser.add_argument("--server.port", dest="port", type=int, help="listen on this port (default: 8501)")
    ours, flags = parser.parse_known_args()
    if ours.classroom:
        ours.address, ours.port = ours.address or EVERY_INTERFACE, ours.port or 8501
        addresses = network_addresses() if ours.address == EVERY_INTERFACE else [ours.address]
        invite(addresses, ours.port)
        if addresses:
            os.environ[CLASSROOM_URL] = f"http://{addresses[0]}:{ours.port}/"
    for name in ("address", "port"):
        if getattr(ours, name) is not None:
            flags = [f"--server.{name}", str(getattr(ours, name)), *flags]
    cli.main(["run", str(APP), *flags], prog_name="streamlit")
