"""What `bazel run NAME.accept` runs: a script for the shell that the host is sure to have."""

load("@platforms//host:constraints.bzl", "HOST_CONSTRAINTS")

visibility("//")

_SHELL = """\
#!/bin/sh
set -eu
reference={reference}
if grep -q '"verdict": "compile"' {decision}; then
    cat {merged} >"$BUILD_WORKSPACE_DIRECTORY/$reference"
    echo "The verdict is compile: wrote $reference"
else
    echo "The verdict is skip: $reference stays"
fi
"""

# Windows has no tree of runfiles by default, so the outputs are found from the script's own folder.
_BATCH = """\
@echo off
setlocal DisableDelayedExpansion
set verdict=
for /f "usebackq tokens=1,2 delims=:, " %%a in ("%~dp0{decision}") do (
    if "%%~a"=="verdict" set "verdict=%%~b"
)
if not defined verdict exit /b 1
if "%verdict%"=="skip" goto skip
copy /b /y "%~dp0{merged}" "%BUILD_WORKSPACE_DIRECTORY:/=\\%\\{reference}" >nul
if errorlevel 1 exit /b 1
echo The verdict is compile: wrote "{reference}"
exit /b 0
:skip
echo The verdict is skip: "{reference}" stays
"""

def _for_shell(file):
    return "'%s'" % file.short_path.replace("'", "'\\''")

def _for_batch(path):
    return path.replace("/", "\\").replace("%", "%%")

def _accept(ctx):
    reference, decision, merged = ctx.file.reference, ctx.file.decision, ctx.file.merged
    if not reference.is_source or reference.owner.repo_name:
        fail("the reference is no source file of this repository, so it cannot be rewritten")
    if "@platforms//os:windows" in HOST_CONSTRAINTS:
        script = ctx.actions.declare_file(ctx.label.name + ".bat")
        content = _BATCH.replace("\n", "\r\n").format(
            reference = _for_batch(reference.short_path),
            decision = _for_batch(decision.path.removeprefix(script.dirname + "/")),
            merged = _for_batch(merged.path.removeprefix(script.dirname + "/")),
        )
    else:
        script = ctx.actions.declare_file(ctx.label.name + ".sh")
        content = _SHELL.format(
            reference = _for_shell(reference),
            decision = _for_shell(decision),
            merged = _for_shell(merged),
        )
    ctx.actions.write(script, content, is_executable = True)
    return DefaultInfo(executable = script, runfiles = ctx.runfiles([decision, merged]))

hotset_accept = rule(
    _accept,
    attrs = {
        name: attr.label(allow_single_file = True)
        for name in ["reference", "decision", "merged"]
    },
    executable = True,
)
