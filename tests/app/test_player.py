"""The player's unit tests under Node.js, and its bundle."""

import pytest
from catalogue import ROOT
from in_player import node

from perceptron_app.player import assets
from perceptron_app.player.bundle import bundle


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("tests/player/*.test.js")))
def test_the_players_unit_tests_pass(name):
    assert b"fail 0" in node("--test", f"tests/player/{name}")


def test_the_bundle_is_valid_javascript():
    assert node("--check", "--input-type=commonjs", data=assets.scripts()["player.js"]) == b""


@pytest.mark.parametrize(
    "source",
    [
        'import * as b from "./b.js";',
        'import { x as y } from "./b.js";',
        'import { missing } from "./b.js";',
        'import { y } from "./b.js";',
        "import { x } from './b.js';",
        "export default 1;",
        "export let a = 1;",
        "const a = 1;\nexport { a };",
        "const here = import.meta.url;",
        "const a = await 1;",
    ],
)
def test_the_bundler_refuses_what_it_cannot_bundle(source):
    with pytest.raises(SyntaxError, match=r"a\.js"):
        bundle({"a.js": source, "b.js": "export const x = 1, y = 2;"})
