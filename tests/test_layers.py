"""A folder may include only those above it."""

import re

from harness import ROOT

LAYERS = [
    "base",
    "algebra",
    "symbolic",
    "source",
    "distribution",
    "pool",
    "markov",
    "core",
    "exact",
    "lang",
    "sample",
    "report",
    "query",
    "formula",
    "check",
    "fit",
    "commands",
]


def includes(folder):
    for path in sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")]):
        for name in re.findall(r'^#include ["<](.+)[">]', path.read_text(), re.MULTILINE):
            yield path.name, name


def test_every_folder_is_a_layer():
    assert sorted(path.name for path in (ROOT / "src").iterdir()) == sorted(LAYERS)


def test_no_layer_includes_a_later_one():
    for i, layer in enumerate(LAYERS):
        later = LAYERS[i + 1 :] + ([] if layer == "commands" else ["oddsmith", "oddsmith_internal.h"])
        assert [pair for pair in includes(ROOT / "src" / layer) if pair[1].split("/")[0] in [*later, ".."]] == []


def test_the_two_languages_are_apart():
    assert [pair for pair in includes(ROOT / "src/lang/anydice") if pair[1].startswith("lang/dice/")] == []


def test_real_rolls_use_nothing_that_works_out_chances():
    """Only the oracle does, for what no roll can tell, such as a `P(...)` within one."""
    pairs = includes(ROOT / "src/sample")
    layers = {name for file, name in pairs if file != "oracle.cpp" and name.split("/")[0] in LAYERS}
    assert {name for name in layers if not name.startswith(("base/", "core/", "sample/"))} == {
        "algebra/fraction.h",
        "algebra/thread.h",
        "exact/values/constants.h",
        "exact/values/denominators.h",
        "exact/values/loop_items.h",
        "exact/values/records.h",
        "exact/values/words.h",
        "lang/anydice/builtins.h",
        "lang/anydice/numbers.h",
        "lang/anydice/syntax.h",
        "pool/statistic.h",
        "pool/subsets.h",
    }


def test_the_sampler_and_the_reports_see_no_syntax_of_the_dice_language():
    for layer in ("sample", "report"):
        assert [pair for pair in includes(ROOT / "src" / layer) if pair[1].startswith("lang/dice/")] == []


def test_report_sees_only_plain_data():
    layers = {name for _, name in includes(ROOT / "src/report") if name.split("/")[0] in LAYERS}
    plain = {"algebra/fraction.h", "algebra/interval.h", "algebra/outcome_scale.h", "sample/trace.h", "source/text.h"}
    assert {name for name in layers if not name.startswith(("base/", "report/"))} <= plain


def test_query_and_the_model_see_nothing_that_prints():
    for folder in ("src/query", "src/report/model"):
        assert [pair for pair in includes(ROOT / folder) if re.match("report/(writers|charts)/", pair[1])] == []


def test_only_the_source_files_of_algebra_see_flint():
    for folder in [*(ROOT / "src").iterdir(), ROOT / "include", ROOT / "cli"]:
        for file, name in includes(folder):
            if re.search("flint|gmp", name):
                assert folder.name == "algebra"
                assert file.endswith(".cpp") or file == "flint.h"


def test_the_command_the_bindings_and_the_public_header_see_no_layer():
    for folder in (ROOT / name for name in ("cli", "include", "bindings", "python", "web/engine", "examples")):
        assert [pair for pair in includes(folder) if pair[1].split("/")[0] in [*LAYERS, ".."]] == []


def test_the_library_does_no_input_or_output():
    assert [pair for pair in includes(ROOT / "src") if pair[1] in ("iostream", "fstream", "cstdio", "stdio.h")] == []
