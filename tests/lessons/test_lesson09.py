import numpy as np
import pytest

from treelib import (
    ClassificationForest,
    RegressionForest,
    RegressionTree,
    datasets,
    metrics,
    permutation_importance,
)
from treelib.teaching import experiments
from treelib.teaching.lesson08.shapes import STEPS
from treelib.teaching.lesson09 import bagging, exercises, forests, rerun
from treelib.teaching.shared.experiment_panels import along
from treelib.teaching.shared.experiment_scores import scores
from treelib.teaching.shared.twin_panels import PAIRS

SEEDS = range(100, 105)


def last_number(line):
    return float(line.split()[-1].rstrip("%.").replace(",", ""))


def printed_numbers(page, cell):
    return [last_number(line) for line in page.printed[cell].splitlines()]


def test_the_rows_left_out(page):
    left_out = last_number(page.shown["draws"].poster_frame().readout)
    page.says(f"This time, {left_out:g} were left out")
    page.says(f"(11/12)¹², or {(11 / 12) ** 12:.0%}")
    page.says(f"misses about {np.exp(-1):.0%}")
    assert printed_numbers(page, "left-out-share") == [37]


def test_the_average_beats_the_tree(page):
    curve, figure = page.curve, page.shown["pile-up"]
    errors = {n: last_number(figure.redraw(step=i)) for i, n in enumerate(bagging.PILE)}
    alone = curve.error(RegressionTree().fit(curve.X, curve.y))
    page.says(f"RMSE of {alone:.2f}, and the average of 50 has {errors[50]:.2f}")
    assert alone - errors[10] > 0.8 * (alone - errors[50])
    assert metrics.rmse(curve.y_new, page.mine) == pytest.approx(curve.error(page.theirs), abs=0.02)
    for seed in SEEDS:
        other = experiments.smooth(50, 0.6, seed)
        tree, bag = (m.fit(other.X, other.y) for m in (RegressionTree(), RegressionForest(50)))
        assert other.error(bag) < 0.9 * other.error(tree)


@pytest.mark.parametrize("first_seed", [0, 100])
def test_bagging_cuts_variance_and_leaves_bias(page, first_seed):
    x = along(120)
    stump, stumps, tree, trees = (
        exercises.split_error(bagging.refits(depth, bagged, x, first_seed), page.curve.truth(x))
        for depth in (1, None)
        for bagged in (False, True)
    )
    assert stump[0] > 5 * tree[0] and stumps[0] > 0.8 * stump[0]
    assert tree[1] > 10 * tree[0] and trees[1] < 0.6 * tree[1] and stumps[1] < 0.7 * stump[1]
    if first_seed == 0:
        page.says(f"variance from {tree[1]:.2f} to {trees[1]:.2f}")
        readout = page.shown["bias-variance"].redraw(depth=None, bagged=True)
        assert readout == f"Bias² {trees[0]:.2f}, variance {trees[1]:.2f}."


def test_the_full_trees_bias_shrinks_with_more_samples(page):
    x = along(120)
    fits = np.vstack([bagging.refits(None, False, x, first) for first in range(0, 200, 20)])
    few, many = (exercises.split_error(f, page.curve.truth(x))[0] for f in (fits[:20], fits))
    assert many < few / 3
    page.says(f"only {bagging.SAMPLES} samples")


@pytest.mark.parametrize("seed", [0, *SEEDS])
def test_more_trees_do_not_overfit_and_bigger_leaves_help(seed):
    sample = experiments.twins(n=300, seed=seed)[0]
    few, some, many = (ClassificationForest(n, None).fit(sample.X, sample.y) for n in (3, 51, 401))
    assert sample.error(many) < min(sample.error(few), sample.error(some) + 0.01)
    assert many.oob_score_ > max(few.oob_score_, some.oob_score_ - 0.02)
    assert 1 - many.oob_score_ == pytest.approx(0.1 + 0.8 * sample.error(many), abs=0.05)
    calmer = ClassificationForest(51, None, min_samples_leaf=5).fit(sample.X, sample.y)
    assert sample.error(calmer) < sample.error(some)


def test_out_of_bag_error_is_honest(page):
    training, out_of_bag, new = printed_numbers(page, "out-of-bag-check")
    page.says(f"training error of {training:g}%")
    page.says(f"error, {out_of_bag:g}%, is close to the {new:g}%")
    spread = np.sqrt(out_of_bag * (100 - out_of_bag) / len(page.sample.y))
    page.says(f"of about {spread:.0f} percentage points")


def test_bagged_trees_are_alike(page):
    assert sum(printed_numbers(page, "bagged-roots")[:2]) > 0.9 * len(page.roots)
    page.says(f"all {len(page.features)} features")
    assert page.formula == pytest.approx(page.measured, rel=0.03)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_random_features_make_a_better_team(page, seed):
    table = forests.teamwork(*datasets.split(page.train, random_state=seed), [1, 4, 12], seed)
    assert table.correlation.is_monotonic_increasing
    assert table.forest[4] < table.forest[12] and table.forest[1] > 0.98 * table.forest[4]
    assert table.tree[1] > 1.05 * table.tree[4]
    assert table.tree[4] == pytest.approx(table.tree[12], rel=0.07)
    if seed == 0:
        page.says(f"falls from {table.correlation[12]:.2f} to {table.correlation[4]:.2f}")
        rounded = table.forest.round(-3)
        page.says(f"from about {rounded[12]:,.0f} dollars to {rounded[4]:,.0f}")


def test_other_splits_gain_less(page):
    splits = (datasets.split(page.train, random_state=seed) for seed in range(1, 6))
    tables = [forests.teamwork(*split, [4, 12]) for split in splits]
    gains = np.array([table.forest[12] - table.forest[4] for table in tables])
    assert ((gains > 1000) & (gains < 2000)).mean() > 0.5
    assert all(1 < table.tree[4] / table.tree[12] < 1.1 for table in tables)
    page.says("usually drops by 1,000 to 2,000 dollars")


def test_an_unlucky_test_set_hides_the_gain_from_random_features(page):
    train, test = datasets.split(datasets.houses(), random_state=4)
    bagged, forest = (
        metrics.rmse(
            test.price, model.fit(train[page.features], train.price).predict(test[page.features])
        )
        for model in (RegressionForest(max_features=None), RegressionForest())
    )
    assert forest == pytest.approx(bagged, rel=0.01)


def test_the_houses(page):
    tree, bag, forest = printed_numbers(page, "houses-test")
    page.says(f"about {tree:,.0f} dollars")
    page.says(f"down to {bag:,.0f}, and random features take off a few per cent")
    assert 0.02 < 1 - forest / bag < 0.08
    assert tree - bag > bag - forest > 0
    assert (page.models["forest"].max_features_, page.forest.max_features_) == (12 // 3, 3)


def test_twin_forests(page):
    figure = page.shown["twin-forests"]
    trees, woods = (
        {pair: int(figure.redraw(kind=kind, pair=pair).split("%")[0].split()[-1]) for pair in PAIRS}
        for kind in figure.controls["kind"].values
    )
    page.says(f"falls from {trees[9]}% to under 5%")
    page.says("on more than 6%")
    assert woods[9] < 5 and max(woods.values()) <= 6
    assert trees[9] == max(trees.values())
    assert any(woods[pair] > trees[pair] for pair in PAIRS)


def test_the_four_experiments(page):
    twins, smooth, diagonal, additive = (row for name, row in page.results.iterrows())
    page.says(f"on {twins.tree:.1%} of new rows, and twin forests on under 4%")
    assert 0.4 * twins.tree < twins.forest < 0.04
    page.says(f"Pruning scores {twins.pruned:.1%}")
    page.says(f"from {smooth.tree:.2f} to {smooth.forest:.2f}")
    page.says(f"as well, at {smooth.pruned:.2f}")
    page.says(f"from {diagonal.tree:.1%} to {diagonal.forest:.1%}")
    page.says(f"from {additive.tree:.2f} to {additive.forest:.2f}")
    shown = page.shown["four-experiments"]
    page.says(f"disagree on {shown.tree['twins']}")
    for row in ("curve", "slant", "sum"):
        page.says(f"from {shown.tree[row]} to {shown.forest[row]}")


def test_pruning_twins_is_hit_and_miss():
    apart = [scores("twins", rerun.three_models, seed) for seed in range(10)]
    full, pruned, forest = np.transpose([list(each.values()) for each in apart])
    assert (pruned == 0).sum() >= 2 and (pruned > full).sum() >= 2
    assert np.ptp(pruned) > 3 * np.ptp(forest)


def test_the_four_verdicts_hold_on_other_samples():
    results = rerun.four_experiments(range(100, 110))
    left = results.forest / results.tree
    assert left.between(0.3, 0.8).all() and left["twins"] < 0.6
    beats_pruning = results.forest < 0.9 * results.pruned
    assert beats_pruning.tolist() == [True, False, True, True]


def test_bigger_leaves_beat_every_single_tree(page):
    page.says(f"At {page.wave.error(page.calmer):.2f}")
    for wave in (page.wave, *(experiments.smooth(seed=seed) for seed in SEEDS)):
        trees = (RegressionTree(max_leaf_nodes=n).fit(wave.X, wave.y) for n in STEPS)
        forest = RegressionForest(min_samples_leaf=5).fit(wave.X, wave.y)
        best = min(map(wave.error, trees))
        assert wave.error(forest) < best
        if wave is page.wave:
            page.says(f"which scored {best:.2f}")
    assert np.ptp(page.calmer.predict([[11], [1000]])) == 0


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_noise_fools_impurity_but_not_permutation(page, seed):
    known, held = datasets.split(page.credit, stratify="status", random_state=seed)
    forest = ClassificationForest(random_state=seed).fit(known[page.columns], known.status)
    ranked = list(page.columns[np.argsort(-forest.feature_importances_)])
    assert ranked.index("ticket") < ranked.index("records") - 2 and ranked[-1] == "coin"
    shuffled = permutation_importance(forest, held[page.columns], held.status).importance
    assert shuffled[["coin", "ticket"]].max() < 0.01
    assert "records" in shuffled.index[:4]
    if seed == 0:
        page.says(f"ranks {ranked.index('ticket') + 1}th of {len(ranked)}")
        assert shuffled[["coin", "ticket"]].min() > -0.01
        by_hand = np.array(printed_numbers(page, "shuffle")) / 100
        assert by_hand == pytest.approx(shuffled[["records", "ticket"]].to_numpy(), abs=0.01)


def test_the_exercises_and_worked_cases_by_hand(page):
    assert exercises.left_out(np.array([3, 1, 3, 1, 1])) == [0, 2, 4]
    assert exercises.left_out(np.array([0, 0, 2])) == [1]
    said, counts = np.array([[0], [1], [0], [0], [1]]), np.array([[2], [0], [1], [1], [0]])
    assert exercises.out_of_bag(said, counts) == [1]
    parts = exercises.split_error(np.array([[7], [9], [11]]), np.array([10]))
    assert parts == pytest.approx((1, 8 / 3))
    page.says(f"= {3 * sum(parts):.0f}/3, which is")
    assert [exercises.trees_needed(0.5, goal) for goal in (0.551, 0.549, 0.5)] == [10, 11, -1]
