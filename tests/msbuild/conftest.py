"""The SDK, and the NuGet package in a folder of its own."""

import os
import shutil

import pytest

from support import ROOT, run, tool
from support.archives import write_archives


class Dotnet:
    """The SDK, with one folder as its only source of packages."""

    def __init__(self, folder):
        self.folder = folder
        self.archives = folder / "Bob's archives (new)"
        self.program = tool("dotnet")
        (folder / "feed").mkdir()
        (folder / "nuget.config").write_text(
            '<configuration><packageSources><clear/><add key="feed" value="feed"/>'
            "</packageSources></configuration>")

    def __call__(self, *arguments, **expected):
        settings = {
            "DOTNET_CLI_HOME": str(self.folder), "NUGET_PACKAGES": str(self.folder / "restored"),
            "RestoreConfigFile": str(self.folder / "nuget.config"), "NuGetAudit": "false",
            "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
            "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false", "DOTNET_CLI_UI_LANGUAGE": "en",
            "MSBUILDDISABLENODEREUSE": "1", "UseSharedCompilation": "false",
        }
        return run(self.program, *arguments, env=os.environ | settings, **expected).stdout

    def build(self, *arguments, **expected):
        return self("msbuild", *arguments, **expected)


@pytest.fixture(scope="module")
def dotnet(tmp_path_factory):
    tool("mono")
    sdk = Dotnet(tmp_path_factory.mktemp("dot net"))
    write_archives(sdk.archives)
    for part in "rules/msbuild", "gradle-glue":
        shutil.copytree(ROOT / part, sdk.folder / "checkout" / part,
                        ignore=shutil.ignore_patterns("bin", "obj", "src", ".gradle"))
    said = sdk("pack", "checkout/rules/msbuild", f"-p:HotsetArchives={sdk.archives.name}",
               "-o", "feed", cwd=sdk.folder)
    assert "warning" not in said
    return sdk
