"""The repository as an SWI-Prolog pack, installed with no Python, no make and no pack server."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
USE = (
    "use_module(library(versionspace)), module_property(versionspace, file(File)), writeln(File), "
    "version_space([a=nominal], [pos([a=x]), neg([a=y])], S), space_g(S, H), writeln(H)"
)


def swipl(goal, home):
    """The output of a goal, for a user whose only programs are those that a pack needs."""
    programs = home / "bin"
    if not programs.exists():
        programs.mkdir()
        for name in ("swipl", "git"):
            (programs / name).symlink_to(shutil.which(name))
    env = {"HOME": str(home), "PATH": str(programs), "LANG": "C.UTF-8"}
    command = ["swipl", "-q", "-f", "none", "-g", goal, "-t", "halt"]
    done = subprocess.run(
        command, cwd=home, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "source" / "versionspace"
    shutil.copytree(ROOT / "prolog", folder / "prolog")
    for name in ("pack.pl", "GNUmakefile", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def as_folder(checkout):
    return checkout.as_uri()


def as_archive(checkout):
    return shutil.make_archive(f"{checkout}-0.1.0", "zip", checkout.parent, checkout.name)


def as_repository(checkout):
    """SWI-Prolog 9.2 clones this. Version 9.0 copies any local URL."""
    identity = {
        f"GIT_{who}_{what}": "t" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
    }
    for step in ("init -q", "add .", "commit -qm pack"):
        subprocess.run(["git", *step.split()], cwd=checkout, env=os.environ | identity, check=True)
    return checkout.as_uri()


@pytest.mark.parametrize("source", [as_folder, as_archive, as_repository])
def test_pack_install(source, checkout, tmp_path):
    offline = "use_module(library(prolog_pack)), set_setting(prolog_pack:server, '')"
    options = "interactive(false), global(false), inquiry(false), register(false)"
    what, place = f"'{source(checkout)}'", ""
    if source is as_repository:
        place = f", git(true), url({what}), pack(versionspace)"
    swipl(f"{offline}, pack_install({what}, [{options}{place}])", tmp_path)
    file, member = swipl(USE, tmp_path).splitlines()
    assert member == "[a=x]"
    assert not list(tmp_path.rglob(".venv"))
    assert Path(file).is_relative_to(tmp_path)


def test_help_shows_the_documentation(tmp_path):
    goal = f"use_module('{ROOT}/prolog/versionspace'), help(space_g/2), help(version_space)"
    text = " ".join(swipl(goal, tmp_path).split())
    assert "most general" in text
    assert "Space holds the hypotheses of Language" in text
