"""Runs the libFuzzer targets of the `sanitize` build, from seeds that the project's own tests supply.

What a long run learns stays in the cache, and any input that fails is left in build/sanitize/faults.
"""

import argparse
import hashlib
import itertools
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from oracle import anydice_programs  # noqa: E402

BUILD = ROOT / "build/sanitize"
QUICK_RUNS = 2500
WORDS = [
    "9223372036854775807",
    "4611686018427387904",
    "4294967296",
    "2147483648",
    "0.5",
    "1e9",
    "%",
    "..",
    "[",
    "]",
    "->",
    "import ",
    "assert ",
    "best(",
    "worst(k in 1..3: ",
    ", by: ",
    "= table\\x0a1-3 roll twice\\x0a4-9 ",
    "\\xe2\\x88\\x92",
]
TABLES = [
    "| Roll | 2d6 | d12 |\n|---|---|---|\n| 2-5 | 27.8% | 33.3% |\n| 6 or less | 5/12 | 1 in 2 |\n| 10+ | <17% | 25% |",
    "Title\r\n\r\nn;1;2\r\n1 die;100,0;83,3\r\n2 dice;100;100\r\n",
    '"roll","chance"\n"miss",0.667\n"hit",.33\n',
    "roll\t2\t3\t4\nat least\t36\t35\t33\n",
    "fail 25%, partial 45%, success 30%",
    '[{"roll": 2, "chance": "1/36"}, {"roll": "3-12", "chance": 0.9722}]',
    "<table><caption>2d6</caption><tr><th rowspan=2>Roll<th colspan=2>Odds<tr><th>=<th>&ge;<tr><td>7<td>17%<td>58%",
    "                Roll   Odds\nOn a 7 . . . . . 5 to 1\n* 10+ (hit) \u2014 1 in 6",
]
WISHES = [
    "fail 25%, partial 45%, success 30%",
    "6 or less: 40%; 7-9 2 in 5; 10+ 0,2",
    "success 65%",
    "7+ 60%, 10+ 15%",
    "DC 10: 55%, DC 15: 30%",
    "crit 1/20, hit 0.6, miss 35%",
    "3d6",
    "pbta(1)",
]
IMPORTS = [
    'import "rules.dice"\nP(hit(3))\frules.dice\ndef hit(n) = d20 + n >= 12',
    'import "a/b.dice"; import "c.dice"; b + c\fa/b.dice\nimport "../c.dice"\ndef b = c\fc.dice\ndef c = d4',
    'import "a.dice"\na\fa.dice\nimport "main.dice"\ndef a = d6',
    'import "loot.csv"\nloot\floot.csv\n\ufeffd6,Item\r\n1-3,"Gold, 5"\r\n4-5,Roll again\r\n6,Roll twice',
    'import "L 2.md" as hoard\nhoard\fL 2.md\n# Loot\n| 2d4 | Is |\n|-|-|\n| 4 or less | 2d6 * 10 |\n| 5+ | 50 |',
    'import "a.tsv"; import "b.txt"; a\fa.tsv\nd66\tIs\n11-36\tSee b\n41-66\tRoll 1d4 times on b\fb.txt\n1 x\n2 y',
    'def t = table\n01-60 Dust\n61-00 Roll twice, ignoring this result\n\ncount(t, "Dust")',
    'import "g.dice"\nassert mean(f(2)) > 1\fg.dice\n@game "G"\n@roll "F"\ndef f(n) = n d6\nf(1)',
]
MACROS = [
    "/r 1d4 + ?{Bonus|2} Dagger",
    "/r ?{Mode|Normal, 1d20|Advantage, 2d20kh1} + @{selected|n}",
    "&{template:default} {{name=Axe}} {{hit=[[1d20+@{Bob|n|max}]]}} {{cut=[[ [[1d2]]d6[fire] ]]}}",
    "/w gm She hits for [[2d6r<2+3]] and [[{d8, 0d0+4}kh1]] &{tracker}",
    "/gmr 2d6x + @n # remark\n/br 3d6cs>4df=1",
    "!r 1d20+5 adv to hit\n!roll (1d4, 2d6e6)kh1 [cold]",
    "!rr 3 1d20",
    "/em rolls #attack %{Bob|axe} 1t[loot] &#125;",
]


def dice_seeds():
    for path in sorted((ROOT / "tests/data/cases").glob("*.tsv")):
        for line in path.read_text().splitlines()[1:]:
            program = line.split("\t")[0]
            yield program
            yield re.sub(r"^(mean|variance)\((.*)\)$|^P\((.*) [<>=]+ -?\d+\)$", r"\2\3", program)
    for page in sorted((ROOT / "docs").glob("*.md")):
        yield from re.findall(r"oddsmith \w* ?'([^']+)'", page.read_text())
    yield (ROOT / "examples/skirmish.dice").read_text()
    yield from ("P(n d6! >= 7) > 50%", "n d10!!kh2", "(a: n d4, b: d6!)")


def anydice_seeds():
    chooser = random.Random(1)
    for _ in range(80):
        yield anydice_programs.program_text(anydice_programs.Generator(chooser, 3).program())
    yield from re.findall(r"[`']([^`']*\boutput [^`']+)[`']", (ROOT / "docs/anydice.md").read_text())
    yield 'set "explode depth" to 3 loop N over {1..3} { output [explode Nd6] named "[N]" }'


def table_seeds():
    yield from TABLES * 6
    for path in sorted((ROOT / "tests/data/published").iterdir()):
        yield from ["\n".join(path.read_text().splitlines()[:9])] * 4
    yield from (path.read_text() for path in sorted((ROOT / "tests/data/tables").iterdir()))


def macro_seeds():
    yield from MACROS * 6
    commands = itertools.cycle(["/r {}", "!r {}", "[[{}]]", "/gmr {}", "/gr {}", "{}"])
    for line in (ROOT / "tests/data/cases/dialects.tsv").read_text().splitlines()[1:]:
        roll = re.sub(r"^mean\((.*)\)$|^P\((.*) [<>=]+ -?\d+\)$", r"\1\2", line.split("\t")[0])
        yield next(commands).format(roll)


SEEDS = {
    "dice": dice_seeds,
    "anydice": anydice_seeds,
    "table": table_seeds,
    "imports": lambda: IMPORTS * 6,
    "macros": macro_seeds,
    "fit": lambda: [*WISHES * 6, *table_seeds()],
}


def fuzz(name, corpus, flags):
    """Returns whether it found nothing."""
    corpus.mkdir(parents=True, exist_ok=True)
    chooser = random.Random(name)
    seeds = list(SEEDS[name]())
    kept = sorted((Path(__file__).parent / "faults").glob(f"{name}-*"))
    inputs = [seed.encode() + ending for seed in seeds for ending in (b"\0\0", chooser.randbytes(2))]
    for data in inputs + [path.read_bytes() for path in kept]:
        (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    words = sorted({word for seed in seeds for word in re.findall(r"[a-z_]{2,}\(?|[!<>=]+", seed)})
    dictionary = BUILD / f"{name}.dict"
    dictionary.write_text("".join(f'"{word}"\n' for word in words + WORDS))
    (BUILD / "faults").mkdir(exist_ok=True)
    common = ["-max_len=1000", "-timeout=20", "-rss_limit_mb=4096", f"-artifact_prefix={BUILD}/faults/{name}-"]
    done = subprocess.run(
        [BUILD / f"tests/fuzz_{name}", corpus, f"-dict={dictionary}", *common, *flags], capture_output=True
    )
    log = done.stderr.decode(errors="replace").splitlines()
    (BUILD / f"{name}.log").write_text("\n".join(log))
    print(f"{name}:", *(log[-80:] if done.returncode else log[-1:]), flush=True, sep="\n" if done.returncode else " ")
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"some of {', '.join(SEEDS)}; all by default")
    parser.add_argument("--minutes", type=float, help="for each target; without it, the run is short and seeded")
    options = parser.parse_args()
    # With a stack this large, the library starts no thread for each call.
    resource.setrlimit(resource.RLIMIT_STACK, (128 << 20, resource.getrlimit(resource.RLIMIT_STACK)[1]))
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as threads:
        place, flags = Path(scratch), ["-seed=1", f"-runs={QUICK_RUNS}"]
        if options.minutes:
            place = Path(os.environ.get("ODDSMITH_CACHE", scratch)) / "fuzz"
            flags = [f"-max_total_time={round(60 * options.minutes)}"]
        return not all(list(threads.map(lambda name: fuzz(name, place / name, flags), options.targets or SEEDS)))


if __name__ == "__main__":
    sys.exit(main())
