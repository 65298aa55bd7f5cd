"""Decides from a learner's runs whether it is right, and which slip it has made if not."""

from collections.abc import Iterable

import numpy as np

from perceptron_core.checking import wording
from perceptron_core.checking.replays import Weights, replayed
from perceptron_core.checking.slips import BENT, RIGHT, Rule, Slip, saying
from perceptron_core.checking.traces import Trace, follow, groups_updates
from perceptron_core.checking.wording import Check
from perceptron_core.support.errors import Message

_ENOUGH_UPDATES = 5  # code that stops after so many right ones has only used up its passes


def _ties_agree(traces: list[Trace]) -> bool:
    """A tie rule lets points of one class stay on the line, but not of both."""
    return len({y for trace in traces for y in trace.y[trace.true_ties(-1)].tolist()}) < 2


def _is_right(trace: Trace) -> bool:
    return len(follow(trace).picks) == trace.updates and _ends_well(trace)


def _ends_well(trace: Trace) -> bool:
    if trace.ending in ("stuck", "diverged"):
        return False
    return trace.finished or trace.unseen + trace.updates >= _ENOUGH_UPDATES


def _passed(convention: str, how: Message) -> Check:
    return Check([how], convention=convention)


def judge_steps(traces: list[Trace], strict: bool) -> Check:
    """For code that yields its steps. `strict` is whether it has `< 0` in it."""
    how = Message("Passed. On every small data set, every update was the perceptron's.")
    if _ties_agree([trace for trace in traces if trace.finished]):
        if all(map(_is_right, traces)):
            from_zero = not any(trace.weights[0].any() for trace in traces)
            return _passed(wording.convention_of(traces, from_zero), how)
        if all(_ends_well(trace) and groups_updates(trace) for trace in traces):
            return _passed("each step adds up the updates of several points", how)
    elif strict and all(len(follow(trace).picks) == trace.updates for trace in traces):
        return _failed(traces, "strict test", None)

    bent = next((rule for rule in BENT if _explains(rule, traces)), None)
    if bent and bent.slip:
        return _failed(traces, bent.slip, bent)
    all_right = all(len(follow(trace).picks) == trace.updates for trace in traces)
    if all_right and any(trace.ending == "stuck" for trace in traces):
        return Check([Message("Not a perceptron yet."), saying("endless loop")], "endless loop")
    return _failed(traces, "unknown", None)


def judge_results(results: list[Trace], strict: bool, guesses: Iterable[list[Weights]]) -> Check:
    """For code that only returns its last weights. Each guess has a start for every result."""
    if not any(result.updates for result in results):
        return judge_steps(results, strict)
    if any(result.ending != "returned" for result in results):
        slip: Slip = "endless loop" if any(it.ending == "stuck" for it in results) else "unknown"
        return Check([Message("Not a perceptron yet."), saying(slip)], slip)

    separates = all(result.finished for result in results) and _ties_agree(results)
    how = Message("Passed. It yields no steps, but its results are the perceptron's.")
    for starts in guesses:
        traces = replayed(results, RIGHT, starts)
        if traces and all(map(_is_right, traces)):
            return _passed(wording.convention_of(traces, from_zero=not np.any(starts)), how)
        for rule in BENT:
            is_batch = separates and rule.stale  # stale weights and one sum for each pass end alike
            if rule.slip and not is_batch and (traces := replayed(results, rule, starts)):
                return _failed(traces, rule.slip, rule)
    if separates:
        how = Message("Passed. It yields no steps, but its results separate every small data set.")
        return _passed("η, start and order unknown", how)

    wrong = next((it for it in results if not it.finished), None)
    wrong = wrong or next(it for it in results if len(it.true_ties(-1)))
    sentences = [Message("Not a perceptron yet."), saying("unknown"), wording.the_points(wrong)]
    return Check([*sentences, wording.wrong_result(wrong)], "unknown")


def _explains(rule: Rule, traces: list[Trace]) -> bool:
    """Whether this bent rule gives every step of every trace, and would stop where they do."""
    runs = []
    for trace in traces:
        picks = follow(trace, rule).picks
        if len(picks) < trace.updates:
            return False
        runs.append((trace, picks))
    if not any(picks for _, picks in runs):
        return False

    if rule.slip == "0/1 labels":
        return all((it.y[it.mistakes(-1)] < 0).all() or it.updates > 1 for it in traces)
    if rule.slip == "one update":
        return all(it.unseen + it.updates <= 1 and it.ending == "returned" for it in traces)
    if rule.slip == "one pass":
        in_turn = all(picks == sorted(picks) for _, picks in runs)
        return all(_is_one_pass(trace, picks, in_turn) for trace, picks in runs)
    if all(len(follow(trace).picks) == trace.updates for trace in traces):
        return False  # the steps are right, so it is the ending that is wrong
    if rule.visits_all:
        return all(np.ptp(np.bincount(picks, minlength=len(it.X))) <= 1 for it, picks in runs)
    return True


def _is_one_pass(trace: Trace, picks: list[int], in_turn: bool) -> bool:
    skipped = in_turn and picks and (trace.mistakes(-1) > picks[-1]).any()
    return trace.ending == "returned" and len(set(picks)) == len(picks) and not skipped


def _failed(traces: list[Trace], slip: Slip, bent: Rule | None) -> Check:
    wrong = (trace for trace in traces if not _is_right(trace))
    on_the_line = (trace for trace in traces if len(trace.true_ties(-1)))
    trace = next(wrong, None) or next(on_the_line, traces[0])
    step, arithmetic = wording.first_wrong_update(trace, bent)
    sentences = [Message("Not a perceptron yet."), saying(slip), wording.the_points(trace)]
    return Check([*sentences, *arithmetic], slip, step)
