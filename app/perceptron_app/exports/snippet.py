"""A script that repeats the run. Names from the data are left out, so that none can run."""

import textwrap

from perceptron_app.learners.listing import listing
from perceptron_app.results.result import Result

_MAIN = """

if __name__ == "__main__":
    from itertools import islice

{points}

    for k, (w, b, i) in enumerate(islice({name}(X, y), {limit}), 1):
        print(f"update {{k}}, point {{i + 1}}: w = {{w.astype(float).tolist()}}, b = {{float(b)}}")
"""
_TEST = """
{points}
    scores = X_test @ w + b
    wrong = (scores {sign} 0) != (y_test > 0)
    print(f"test error: {{wrong.mean():.1%}}")
"""
_KERNEL = """# With a kernel there is no w for a loop to update, so this calls the lab's own code.
from perceptron_core import Kernel, train

{points}

run = train(X, y, {keywords})
print(run)
"""


def _assignments(indent: str, **values: object) -> str:
    lines = (f"{name} = {value}" for name, value in values.items())
    wrapper = textwrap.TextWrapper(100, indent, indent + "    ", break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, lines))


def python_script(result: Result) -> bytes:
    if not len(result.scene.points):
        return b'print("This scene has no points.")\n'
    return (_loop(result) if result.run.linear else _call(result)).encode()


def _loop(result: Result) -> str:
    """The plain loop, which needs only NumPy."""
    scene, run = result.scene, result.run
    code = listing(scene.settings, scene.points.width)
    name = code.partition("def ")[2].partition("(")[0]
    X, y = scene.points.X.tolist(), scene.points.y.tolist()
    points = _assignments("    ", X=f"np.array({X})", y=f"np.array({y})")
    # A run that ends by itself has room to go further, since the student may change the rule.
    limit = max(run.updates, 1_000) if run.outcome == "converged" else run.updates
    script = code + _MAIN.format(points=points, name=name, limit=limit)
    if scene.test and run.updates:
        X_test = f"np.array({scene.test.X.tolist()})"
        X_test = f"as_typed({X_test})" if "def as_typed" in code else X_test
        points = _assignments("    ", X_test=X_test, y_test=f"np.array({scene.test.y.tolist()})")
        script += _TEST.format(
            points=points, sign=">" if scene.settings.tie == "negative" else ">="
        )
    return script


def _call(result: Result) -> str:
    scene = result.scene
    given = scene.settings.model_dump(exclude_defaults=True)
    options = {key: value for key, value in scene.settings.options().items() if key in given}
    options["max_updates"] = result.run.updates
    script = _KERNEL.format(
        points=_assignments("", X=scene.points.X.tolist(), y=scene.points.y.tolist()),
        keywords=", ".join(f"{key}={value!r}" for key, value in options.items()),
    )
    if scene.test:
        test = _assignments("", X_test=scene.test.X.tolist(), y_test=scene.test.y.tolist())
        script += f'\n{test}\nprint("test error:", 1 - run.score(X_test, y_test))\n'
    return script
