"""A Windows on which the tests' commands run: wine, with this machine's git behind a git.exe."""

import contextlib
import os
import re
import secrets
import shutil
import socket
import socketserver
import struct
import subprocess
import threading
from pathlib import Path, PureWindowsPath

from platforms.released import CACHE
from support import run, skip, tool

WINE = Path("/usr/lib/wine")


def on_host(text):
    """Wine's drive Z: is the root folder."""
    return re.sub(r"\bZ:([/\\].*)", lambda path: path[1].replace("\\", "/"), text)


class Relayed(socketserver.StreamRequestHandler):
    """One run of relay.c."""

    disable_nagle_algorithm = True

    def read_number(self):
        return struct.unpack("<I", self.rfile.read(4))[0]

    def read_text(self):
        return on_host(self.rfile.read(self.read_number()).decode("utf-16-le"))

    def pass_input(self, stream):
        with contextlib.suppress(OSError, ValueError), stream:
            while data := self.rfile.read1():
                stream.write(data)
                stream.flush()

    def pass_output(self, number, stream, turn):
        with contextlib.suppress(OSError), stream:
            while data := stream.read1(65536):
                with turn:
                    self.wfile.write(struct.pack("<II", number, len(data)) + data)

    def handle(self):
        folder = self.read_text()
        program, *arguments = (self.read_text() for _ in range(self.read_number()))
        variables = dict(line.split("=", 1) for line in iter(self.read_text, "")
                         if not line.startswith("="))
        if variables.get("RELAY_KEY") != self.server.key:
            return
        variables |= {name: variables[f"HOST_{name}"] for name in ("PATH", "HOME")}
        child = subprocess.Popen([PureWindowsPath(program).stem, *arguments], cwd=folder,
                                 env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                 stderr=subprocess.PIPE)
        turn = threading.Lock()
        threading.Thread(target=self.pass_input, args=[child.stdin], daemon=True).start()
        messages = threading.Thread(target=self.pass_output, args=[2, child.stderr, turn])
        messages.start()
        self.pass_output(1, child.stdout, turn)
        messages.join()
        with contextlib.suppress(OSError):
            self.wfile.write(struct.pack("<II", 0, child.wait() % 256))
            self.connection.shutdown(socket.SHUT_WR)


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    key = secrets.token_hex()  # so that no other user of this machine can have it run a program


@contextlib.contextmanager
def started(folder):
    """Gives the start of a shell command that runs a Windows program."""
    if not (WINE / "wine64").exists():
        skip("wine64 is not installed; scripts/test --all installs it")
    programs = folder / "relays"
    programs.mkdir()
    # With the options and the cache of a release, zig need not build its C runtime again.
    run(tool("zig"), "cc", "--target=x86_64-windows-gnu", "-municode", "-O3", "-g0", "-s",
        Path(__file__).with_name("relay.c"), "-lws2_32", "-o", programs / "git.exe",
        env=os.environ | {"ZIG_GLOBAL_CACHE_DIR": str(CACHE / "zig")})
    shutil.copy(programs / "git.exe", programs / "adb.exe")
    with Relay(("127.0.0.1", 0), Relayed) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        settings = {"WINEPREFIX": str(folder / "prefix"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
                    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=", "WINEPATH": f"Z:{programs}",
                    "RELAY_PORT": str(relay.server_address[1]), "RELAY_KEY": relay.key}
        (folder / "prefix").mkdir()
        # Their children stay, and would keep a pipe open.
        detached = {"env": os.environ | settings, "check": True, "stdin": subprocess.DEVNULL,
                    "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([WINE / "wineserver", "--persistent"], **detached)
        try:
            subprocess.run([WINE / "wine64", "wineboot", "--init"], **detached)
            # With random addresses, wine's heap may lie where Windows has a fixed page.
            yield " ".join([tool("setarch"), "--addr-no-randomize", tool("env"),
                            *(f"{name}='{value}'" for name, value in settings.items()),
                            'HOST_PATH="$PATH" HOST_HOME="$HOME" WINEHOME="Z:$HOME"',
                            str(WINE / "wine64")])
        finally:
            subprocess.run([WINE / "wineserver", "--kill"], **detached)
            relay.shutdown()
