"""Mono's AOT profiles built by hand, a stand-in for its profiler's socket, and the real Mono."""

import contextlib
import os
import re
import socket
import struct
import threading
from pathlib import Path

from support import ROOT, decoder, run, skip, tool

HEADER = b"AOTPROFILE\0\0\1\0"
END = bytes(5)
PROGRAMS = ROOT / "tests" / "mono" / "programs"
# Mono 6 aborts once it has written a profile, and its crash handler can hang.
NO_CRASH_REPORT = {"MONO_DEBUG": "no-gdb-backtrace", "MONO_CRASH_NOFILE": "1"}


def string(text):
    data = text.encode("utf-8", "surrogateescape")
    return struct.pack("<i", len(data)) + data


class Profile:
    """Each method appends a record and gives its id."""

    def __init__(self):
        self.records = []

    def add(self, kind, body):
        self.records.append(struct.pack("<Bi", kind, len(self.records)) + body)
        return len(self.records) - 1

    def image(self, name, mvid="A"):
        return self.add(1, string(name) + string(mvid))

    def type(self, image, name, instance=-1):
        return self.add(2, struct.pack("<Bii", 0x12, image, instance) + string(name))

    def instance(self, *types):
        return self.add(3, struct.pack(f"<{len(types) + 1}i", len(types), *types))

    def method(self, owner, name, signature="void()", count=0, instance=-1):
        return self.add(4, struct.pack("<3i", owner, instance, count) + string(name)
                        + string(signature))

    def __bytes__(self):
        return HEADER + b"".join(self.records) + END

    def save(self, path):
        Path(path).write_bytes(bytes(self))
        return path


def profile_of(*methods, mvid="A"):
    """A profile of methods written `ASSEMBLY TYPE NAME`, each `void()`."""
    profile, images, types = Profile(), {}, {}
    for assembly, owner, name in map(str.split, methods):
        if assembly not in images:
            images[assembly] = profile.image(assembly, mvid)
        if (assembly, owner) not in types:
            types[assembly, owner] = profile.type(images[assembly], owner)
        profile.method(types[assembly, owner], name)
    return profile


def records(path, *kinds):
    """What the independent decoder finds in a profile: all of it, or some kinds of record."""
    return [line for line in decoder("aprof").canonical(Path(path).read_bytes())
            if not kinds or line.split()[0] in kinds]


@contextlib.contextmanager
def profiler(answer, stalls=False, resets=False):
    """Gives a port on which `save` gets `answer`. Then it closes, resets, or stays silent."""
    over = threading.Event()

    def serve():
        with contextlib.suppress(OSError), server.accept()[0] as client:
            if client.recv(100) == b"save\n":
                client.sendall(answer)
            if resets:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            if stalls:
                over.wait()

    with socket.create_server(("127.0.0.1", 0)) as server:
        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield server.getsockname()[1]
        finally:
            over.set()
            server.shutdown(socket.SHUT_RDWR)
            thread.join()


@contextlib.contextmanager
def deaf_port():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def with_adb(script):
    """An environment whose only program is an `adb` that runs `script`; none if that is None."""
    folder = Path("stand-ins").resolve()
    folder.mkdir()
    if script is not None:
        (folder / "adb").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "adb").chmod(0o755)
    return {**os.environ, "PATH": str(folder)}


def isolated():
    """Runs what follows in a network of its own, since Mono's profilers listen on every address."""
    unshare = [tool("unshare"), "--map-root-user", "--net"]
    if run(*unshare, "true", status=None).returncode:
        skip("this user may not make a network namespace")
    return [*unshare, "sh", "-c", '"$0" link set lo up && exec "$@"', tool("ip")]


def compile_store(folder, *options):
    """Builds Store.exe and the Parts.dll that it calls."""
    mcs = [tool("mcs"), "-unsafe", *options]
    run(*mcs, "-t:library", "-out:Parts.dll", PROGRAMS / "Parts.cs", cwd=folder)
    run(*mcs, "-r:Parts.dll", "-out:Store.exe", PROGRAMS / "Store.cs", cwd=folder)


def without_cli_header(assembly):
    """What is left is a native library."""
    directory = struct.unpack_from("<I", assembly, 0x3c)[0] + 24 + 96 + 14 * 8
    return assembly[:directory] + bytes(8) + assembly[directory + 8:]


def record(folder, profiler_options, *arguments):
    """Runs Store.exe under a profiler. Judge the file that it writes: the status says nothing."""
    run(*isolated(), tool("mono"), "-O=-inline,-aot", f"--profile={profiler_options}",
        "Store.exe", *arguments, cwd=folder, env={**os.environ, **NO_CRASH_REPORT}, status=None)


def compile_ahead(assembly, profile):
    """How many methods Mono's AOT compiler adds from a profile, and the symbols that it makes."""
    options = f"profile-only,profile={profile},asmonly,outfile=compiled.s"
    said = run(tool("mono"), f"--aot={options}", assembly).stdout
    symbols = re.findall(r"^\s*\.type (\S+),[@#%]function", Path("compiled.s").read_text("utf-8"),
                         re.MULTILINE)
    return (int(re.search(r"Added (\d+) methods from profile", said)[1]),
            {name for name in symbols if not name.startswith("plt")})
