"""Installs each package outside the checkout, and asks it for a roll, a fight, a decision and a formula."""

import os
import re
import subprocess
import sys
import zipfile

import pytest

from harness import ROOT

QUESTION = "P(d6! - d6! == 0)"
FIGHT = "def win(us, them) = if them <= 0 then 1 else if us <= 0 then 0 else win(us - d2, them - d2); P(win(2, 2))"
DECISION = "let r = d6 in best(keep: r, again: d6)"
FORMULA = "mean(n d6)"
ANSWERS = (r"\b1/7\b", r"\b3/4\b", r"from 4 +keep", r"\b7n/2\b")
SCRIPT = f"""
import oddsmith
print(oddsmith.evaluate('d6! - d6!').probability(0))
print(oddsmith.report({FIGHT!r}).text)
print(oddsmith.strategy({DECISION!r}).text)
print(oddsmith.formula({FORMULA!r}, parameters="n").text)
"""


def call(*words, cwd=None, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    done = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def scripts(tmp_path):
    """The programs of a new virtual environment."""
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv/bin"


def pip(scripts, *words):
    # One folder below the source, the compiler's command lines are those of `make build`, and ccache has them.
    call(scripts / "pip", *words, SKBUILD_BUILD_DIR="build-wheel", CXX=os.environ.get("CXX", "c++"))


def check_answers(text):
    assert [answer for answer in ANSWERS if not re.search(answer, text)] == [], text


def check_command(folder):
    jobs = [[QUESTION], [FIGHT], ["strategy", DECISION], ["formula", FORMULA, "--in", "n"]]
    check_answers("".join(call(folder / "oddsmith", *words, cwd=folder) for words in jobs))


def check_package(scripts):
    check_answers(call(scripts / "python", "-c", SCRIPT, cwd=scripts))
    check_command(scripts)


def released(pattern):
    (path,) = (ROOT / "dist").glob(pattern)
    return path


def unpacked(pattern, folder):
    folder.mkdir(exist_ok=True)
    call("tar", "-xf", released(pattern), "-C", folder)
    (top,) = folder.iterdir()
    return top


def check_licences(text, *others):
    names = ("GMP/", "FLINT/", "MPFR/", "libunistring/", "libcsv/", "MD4C/", "Gumbo/", "fmt/", "rapidjson/", *others)
    texts = ("Version 2.1, February 1999", "GNU GENERAL PUBLIC LICENSE", "Apache License", "Boost Software License")
    assert [part for part in (*(f"= {name}" for name in names), *texts) if part not in text] == []


def needed_by(program):
    return set(re.findall(r"NEEDED +(\S+?)\.so", call("objdump", "-p", program)))


def test_the_standalone_command_needs_only_the_c_library(tmp_path):
    folder = unpacked("*-linux-*.tar.gz", tmp_path)
    assert {name for name in needed_by(folder / "oddsmith") if not name.startswith("ld-")} == {"libc", "libm"}
    check_command(folder)
    check_licences((folder / "NOTICE.txt").read_text(), "cli11/")


def test_the_windows_command_needs_only_the_system(tmp_path):
    zipfile.ZipFile(released("*-windows-*.zip")).extractall(tmp_path)
    (folder,) = tmp_path.iterdir()
    libraries = set(re.findall(r"DLL Name: (\S+)", call("objdump", "-p", folder / "oddsmith.exe")))
    assert {name.lower() for name in libraries} <= {"advapi32.dll", "kernel32.dll", "msvcrt.dll", "shell32.dll"}
    check_licences((folder / "NOTICE.txt").read_text(), "cli11/", "libiconv/", "mingw-w64-common/")


def test_the_npm_package_has_the_command(tmp_path):
    (tmp_path / "package.json").write_text("{}")
    call("npm", "install", "--offline", "--no-audit", released("*.tgz"), cwd=tmp_path)
    assert "12.5000%" in call("npx", "--offline", "oddsmith", "3d6", cwd=tmp_path)
    check_command(tmp_path / "node_modules/.bin")


def test_the_page_and_the_npm_package_carry_their_licences(tmp_path):
    check_licences((unpacked("*-page.tar.gz", tmp_path / "page") / "licences.txt").read_text(), "musl/")
    check_licences((unpacked("*.tgz", tmp_path / "npm") / "dist/NOTICE.txt").read_text(), "musl/")


def test_the_source_archive_holds_the_libraries_that_are_linked(tmp_path):
    folder = unpacked("*-source.tar.gz", tmp_path)
    assert call("sha256sum", "--check", folder / "toolchain/sources.sha256", cwd=folder / "sources").count("OK") == 8


def test_the_wheel_holds_its_own_libraries(scripts, tmp_path):
    path = released(f"*-cp{sys.version_info.major}{sys.version_info.minor}-*manylinux*.whl")
    wheel = zipfile.ZipFile(path)
    (notice,) = (name for name in wheel.namelist() if name.endswith("licenses/NOTICE.txt"))
    check_licences(wheel.read(notice).decode(), "cli11/")
    assert {"oddsmith/py.typed", notice.replace("NOTICE.txt", "nanobind/LICENSE")} <= set(wheel.namelist())
    pip(scripts, "install", "--no-index", path)
    check_package(scripts)
    maps = call(scripts / "python", "-c", "import oddsmith; print(open('/proc/self/maps').read())", cwd=scripts)
    assert not re.search("libflint|libgmp|libfmt", maps)
    (tmp_path / "typed.py").write_text("import oddsmith\nx: oddsmith.Roll = oddsmith.d(6) + 1\n")
    call(sys.executable, "-m", "mypy", "--strict", "--python-executable", scripts / "python", "typed.py", cwd=tmp_path)


def test_the_git_url(scripts):
    """This installs the last commit."""
    pip(scripts, "install", f"git+{ROOT.as_uri()}")
    check_package(scripts)


def check_prefix(prefix, scratch):
    check_command(prefix / "bin")
    assert list((prefix / "share/man/man1").glob("oddsmith.1*"))
    call("cmake", "-S", ROOT / "examples/cpp", "-B", scratch, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    call("cmake", "--build", scratch)
    check_answers(call(scratch / "example"))


def test_the_cmake_package(tmp_path):
    call("cmake", "--install", ROOT / "build", "--prefix", tmp_path / "first")
    check_prefix((tmp_path / "first").rename(tmp_path / "moved"), tmp_path / "example")


def test_the_deb(tmp_path):
    call("cpack", "--config", ROOT / "build/CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("*.deb")
    assert "libflint" in call("dpkg-deb", "--field", package, "Depends")
    call("dpkg-deb", "--extract", package, tmp_path / "root")
    check_prefix(tmp_path / "root/usr", tmp_path / "example")
    assert len(list((tmp_path / "root/usr/share/doc/oddsmith/licences").iterdir())) >= 5
