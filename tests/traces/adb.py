"""A stand-in for adb and the device behind it, which device.json describes.

It follows adb's transport.cpp, PackageManagerShellCommand, ArtShellCommand, profman.cc,
ProfileInstallReceiver and Macrobenchmark's Shell.kt. Each command is added to commands.txt.
"""

import json
import os
import re
import shlex
import sys
import time
from pathlib import Path

device = json.loads(Path("device.json").read_text())
package, level, files = device["package"], device["level"], device["files"]
is_root = device["root"] == "adbd"


def end(out="", err="", status=0):
    Path("device.json").write_text(json.dumps(device))
    if device["old_adb"]:  # one terminal for both streams, and no exit code
        out, err, status = (out + err).replace("\n", "\r\n"), "", 0
    sys.stdout.write(out)
    sys.stderr.write(err)
    sys.exit(status)


def connect(serial):
    serials = device["serials"]
    if serial and serial not in serials:
        sys.exit(f"adb: device '{serial}' not found")
    if not serial and len(serials) != 1:
        sys.exit("adb: more than one device/emulator" if serials
                 else "* daemon not running; starting now at tcp:5037\n"
                      "* daemon started successfully\nadb: no devices/emulators found")
    if serial == "locked":
        sys.exit("adb: device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set")


def apk_of(profile):
    name = "base" if profile == "primary" else f"split_{profile.removesuffix('.split')}"
    return f"/data/app/~~Zm9v==/{package}-YmFy==/{name}.apk"


def save_profile(name):
    """What ART does on SIGUSR1."""
    for profile, rules in device["processes"].get(name, {}).items():
        path = f"/data/misc/profiles/cur/{device['user']}/{package}/{profile}.prof"
        files[path] = files.get(path, "") + rules


def broadcast(action, *extras):
    result = 0
    if extras[-1] == f"{package}/androidx.profileinstaller.ProfileInstallReceiver":
        if action == "androidx.profileinstaller.action.SAVE_PROFILE" and device["installer"]:
            save_profile(package)
            result = 12
        elif action.endswith(".action.BENCHMARK_OPERATION") and device["installer"]:
            result = 16
            if device["installer"] == "new" and extras[:5] == (
                    "-e", "EXTRA_BENCHMARK_OPERATION", "SAVE_PROFILE", "--ei", "EXTRA_PID"):
                save_profile(list(device["processes"])[int(extras[5]) - 500])
                result = 12
    end(f"Broadcasting: Intent {{ act={action} flg=0x400000 }}\n"
        f"Broadcast completed: result={result}\n")


def dump_profiles():
    said = ""
    for profile in device["apks"]:
        if not profile.startswith("config."):
            path = f"/data/misc/profman/{package}-{profile}.prof.txt"
            files[path] = "".join(rules for name, rules in files.items()
                                  if name.endswith(f"/{profile}.prof"))
            said += f"Profile saved to '{path}'\n" * (level >= 34)
    end(said)


def shell(words):
    global is_root
    match words:
        case ["su", "root", *rest] if device["root"] == "su":
            is_root = True
            shell(rest)
        case ["getprop", "ro.build.version.sdk"]:
            end(f"{level}\n")
        case ["id"]:
            end("uid=0(root) gid=0(root)\n" if is_root else "uid=2000(shell) gid=2000(shell)\n")
        case ["pm", "path", name]:
            end("".join(f"package:{apk_of(apk)}\n" for apk in device["apks"]) * (name == package),
                status=name != package)
        case ["pgrep", "-l", "-f", *flags, pattern]:
            shown = slice(None if level < 36 or flags == ["-a"] else -15, None)
            found = [f"{pid} {name[shown]}\n" for pid, name in enumerate(device["processes"], 500)
                     if re.search(pattern, name)]
            end("".join(found), status=not found)
        case ["am", "broadcast", "-a", *rest]:
            broadcast(*rest)
        case ["am", "get-current-user"]:
            end(f"{device['user']}\n")
        case ["killall", "-s", "SIGUSR1", name] if is_root:
            save_profile(name)
            end()
        case ["pm", "dump-profiles", "--dump-classes-and-methods", name] if level >= 33:
            dump_profiles()
        case ["cat", path] if path.endswith(device["unreadable"]):
            end(err=f"cat: {path}: Permission denied\n", status=1)
        case ["ls", path] if path.startswith("/data/misc/profiles/") and not is_root:
            end(err=f"ls: {path}: Permission denied\n", status=1)
        case ["ls", path] if path in files:
            end(f"{path}\n")
        case ["cat", path] if path in files:
            end(files[path])
        case ["cat" | "ls" as program, path]:
            end(err=f"{program}: {path}: No such file or directory\n", status=1)
        case ["rm", "-f", path]:
            files.pop(path, None)
            end()
        case ["profman", "--dump-classes-and-methods", profile, apk] if is_root:
            path = profile.removeprefix("--profile-file=")
            if path.endswith(device["unreadable"]):
                end(err=device["profman_says"], status=255)
            fits = apk == f"--apk={apk_of(Path(path).stem)}"
            end(files.get(path, "") * fits, status=0 if path in files else 255)
    end(err=f"/system/bin/sh: {words[0]}: inaccessible or not found\n", status=127)


arguments = sys.argv[1:]
connect(arguments[1] if arguments[0] == "-s" else os.environ.get("ANDROID_SERIAL"))
command = " ".join(arguments[arguments.index("shell") + 1:])
with open("commands.txt", "a") as log:
    print(command, file=log)
if command.startswith(device["hangs_at"]):
    time.sleep(60)
if command.startswith(device["unplugged_at"]):
    print("HSPLapp/Main;->cut")
    sys.exit(255)
shell(shlex.split(command))
