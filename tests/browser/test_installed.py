"""Stet as a wheel installs it."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from ..support import ROOT, App, stet
from .tab import Tab


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """`stet` from a wheel, in an environment that borrows this one's libraries and nothing else."""
    folder = tmp_path_factory.mktemp("installed")
    ignored = shutil.ignore_patterns(".venv", ".git", ".*_cache", "dist")
    source = shutil.copytree(ROOT, folder / "source", ignore=ignored)
    venv.create(folder / "venv", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder / "venv", "platbase": folder / "venv"})
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    scripts = Path(paths["scripts"])
    # As in pip's builds, the tools can be imported, but their programs are not beside Python.
    build = [scripts / "python", "-m", "build", "--no-isolation", "-o", folder, source]
    subprocess.run(build, check=True, capture_output=True)
    shutil.rmtree(source)
    [wheel] = folder.glob("*.whl")
    install = [sys.executable, "-m", "installer", "--prefix", folder / "venv", wheel]
    subprocess.run(install, check=True, capture_output=True)
    return [scripts / "python", next(scripts.glob("stet*"))], folder


def test_an_installed_copy_runs_the_loop_outside_the_checkout(installed, browser, model):
    command, folder = installed
    app = App(command, folder)
    try:
        tab = Tab(browser, app).open("new")
        tab.click("Try the sample")
        tab.sees("A fair start.")
        tab.accept_shown()
        tab.revise()
        assert tab.find(".desk").evaluate("d => getComputedStyle(d).color") == "rgb(34, 33, 30)"
        tab.page.context.close()
    finally:
        app.kill()
    [entry] = json.loads(stet("list", "--json", command=command, cwd=folder).stdout)
    exported = stet("export", entry["id"], "-o", "r.html", command=command, cwd=folder)
    assert (entry["round"], exported.returncode) == (2, 0)
