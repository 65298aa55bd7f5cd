"""A long run's curves are sampled, but its pocket is still the true one."""

import numpy as np
import pytest

from perceptron_app.lenses import kept_weights, sampling
from perceptron_app.lenses.kept_weights import KeptWeights
from perceptron_core import loss, pocket, train


def noisy_run(seed, size, features, places, updates, **options):
    random = np.random.default_rng(seed)
    X = random.normal(random.uniform(-3, 3), 2, (size, features)).round(places)
    y = np.where(X.sum(axis=1) > np.median(X.sum(axis=1)), 1, -1)
    y[random.random(size) < random.uniform(0.02, 0.4)] *= -1
    return train(X, y, max_updates=updates, **options)


@pytest.mark.parametrize("seed", range(24))
def test_the_search_finds_the_pocket_of_every_step(seed, monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_PRODUCTS", 0)
    features = 1 + seed % 3
    options = [{}, {"tie": "positive"}, {"bias": False}, {"order": "random", "eta": 0.1}][seed % 4]
    run = noisy_run(seed, 400, features, places=2 * (seed >= 12), updates=1500, **options)
    drawn = KeptWeights(run, 400).drawn()
    assert drawn["pocketed"].tolist() == pocket(run).step.tolist()
    assert not drawn["pocketSampled"]


def test_a_long_run_has_few_of_its_steps_scored(monkeypatch):
    scored, count = [], kept_weights.mistake_counts
    monkeypatch.setattr(
        kept_weights,
        "mistake_counts",
        lambda points, weights: scored.append(len(weights)) or count(points, weights),
    )
    run = noisy_run(0, 50_000, 2, places=2, updates=100_000)
    KeptWeights(run, 50_000).mistakes(run.problem)
    assert run.updates == 100_000
    assert sum(scored) < 2_500


def test_with_many_features_the_pocket_admits_that_it_is_sampled(monkeypatch):
    monkeypatch.setattr(sampling, "_MOST_PRODUCTS", 0)
    run = noisy_run(0, 300, 6, places=2, updates=1000)
    drawn = KeptWeights(run, 300).drawn()
    steps = drawn["sample"]["steps"]
    assert drawn["pocketSampled"]
    assert drawn["pocketed"][-1] == steps[loss(run, steps).mistakes.argmin()]
