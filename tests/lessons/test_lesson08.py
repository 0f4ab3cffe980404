from itertools import product

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from treelib import ClassificationTree, RegressionTree, datasets, metrics
from treelib.teaching import experiments, lesson08
from treelib.teaching.lesson08 import exercises, shapes
from treelib.teaching.shared.twin_panels import PAIRS

SEEDS = range(100, 110)


def full_tree(data):
    kind = RegressionTree if data.y.dtype == float else ClassificationTree
    return kind().fit(data.X, data.y)


def twin_disagreement(seed):
    a, b = experiments.twins(seed=seed)
    return experiments.disagreement(full_tree(a), full_tree(b), a.X_new)


def best_gini_gain(x, y):
    def cost(part):
        return 2 * part.mean() * (1 - part.mean()) * len(part) / len(y)

    return max(cost(y) - cost(y[x <= s]) - cost(y[x > s]) for s in np.unique(x)[:-1])


def test_the_experiments_are_what_they_claim():
    a, b = experiments.twins(changed=7, n=4000)
    assert (a.X != b.X).any(axis=1).sum() == 7 and (a.y[7:] == b.y[7:]).all()
    assert np.mean(a.y != a.truth(a.X.to_numpy())) == pytest.approx(0.1, abs=0.02)
    for data in (experiments.smooth(n=4000), experiments.additive(n=4000)):
        assert np.std(data.y - data.truth(data.X.to_numpy())) == pytest.approx(0.3, abs=0.02)
    upright, level = experiments.diagonal(0), experiments.diagonal(90)
    assert np.allclose(upright.X.x1, level.X.x2)


def test_an_experiment_scores_against_the_truth():
    class Half:
        def predict(self, X):
            return np.full(len(X), 0.5)

    one_term, slant = experiments.additive(terms=1), experiments.diagonal()
    assert one_term.error(Half()) == pytest.approx(0.5)
    assert slant.error(Half()) == slant.y_new.mean()


def test_the_credit_tree_and_its_explanation(page):
    page.says(f"{len(datasets.credit()):,} people")
    page.says(f"whole model: {page.tree.n_leaves_} leaves")
    assert page.rule.prediction == "bad"
    page.says(f"Of the {page.X.shape[1]} features, only {len(page.rule.conditions)} decided")
    page.says(f"right for {page.accuracy:.0%} of them, against {page.baseline:.0%}")
    page.says(f"had {ClassificationTree().fit(page.X, page.y).n_leaves_} leaves")


def test_text_and_blanks(page):
    page.says(f"{page.X.select_dtypes(exclude='number').shape[1]} of its columns are text")
    page.says(f"{page.X.isna().any(axis=1).sum()} training rows have")
    asked = [page.tree.branches(node)[0] for node in page.tree.tree_.splits]
    assert "job" in {question.name for question in asked}
    incomes = [str(question) for question in asked if question.name == "income"]
    assert incomes and all(q.startswith("income ≤") and q.endswith("or missing") for q in incomes)
    with_blank, without = page.bad[page.blank].mean(), page.bad[~page.blank].mean()
    page.says(f"{with_blank:.0%} were bad risks, against {without:.0%}")


def test_a_logarithm_moves_cuts_but_no_training_row(page):
    figure = page.shown["rescale"]
    plain, logged = (figure.redraw(scale=s) for s in figure.controls["scale"].values)
    assert plain.splitlines()[0] == logged.splitlines()[0]
    assert plain.endswith("bad.") and logged.endswith("good.")
    page.says(f"{(40 + 250) / 2:g} on the plain scale, but {np.sqrt(40 * 250):g} on the log")
    training, nudged = (int(n.split()[-1]) for n in page.printed["rescale-credit"].splitlines())
    assert training == 0 < nudged < 0.02 * len(page.X)


def test_a_logarithm_of_the_target_changes_the_tree():
    X, y = [[1], [2], [3]], np.array([1, 100, 1000])
    cuts = [RegressionTree(max_depth=1).fit(X, t).tree_.cut[0] for t in (y, np.log(y))]
    assert cuts == [2.5, 1.5]


def test_the_interaction(page):
    rents = page.flats.groupby(["lift", "floor"]).true_rent.first()
    for name, lift in (("With a lift", 1), ("Without", 0)):
        low, high = rents[lift, 1], rents[lift, 6]
        page.says(f"| {name} | {low} | {high} | {high - low:+} |".replace("-", "−"))
    linear, tree, told = (metrics.rmse(page.flats.true_rent, fit) for fit in page.fits.values())
    page.says(f"is {linear:.1f}, and the tree's is {tree:.1f}")
    page.says(f"wins with {told:.1f}")
    assert f"model {linear:.1f}, tree {tree:.1f}" in page.shown["stairs"].redraw(stairs=6)


@pytest.mark.parametrize("seed", [0, *SEEDS])
def test_the_tree_wins_only_with_an_interaction(seed):
    for stairs in (0, 6):
        flats = lesson08.flats_with_stairs(stairs, seed=seed)
        X = flats[["floor", "lift"]]
        linear, tree = (
            metrics.rmse(flats.true_rent, model.fit(X, flats.rent).predict(X))
            for model in (LinearRegression(), RegressionTree(max_leaf_nodes=8))
        )
        assert (tree < linear) == (stairs > 0)
    told = X.assign(both=X.floor * X.lift)
    fitted = LinearRegression().fit(told, flats.rent).predict(told)
    assert metrics.rmse(flats.true_rent, fitted) < tree
    assert lesson08.linear_fit(told, flats.rent) == pytest.approx(fitted)


def test_twin_trees_disagree(page):
    apart = np.array([twin_disagreement(seed) for seed in PAIRS])
    page.says(f"in {(apart > 0.05).sum()} of the {len(apart)} pairs")
    page.says(f"worst pair disagrees on {apart.max():.0%}")
    roots = {
        seed: {full_tree(each).tree_.column[0] for each in experiments.twins(seed=seed)}
        for seed in PAIRS
    }
    (switched,) = (seed for seed in PAIRS if len(roots[seed]) == 2)
    assert switched == PAIRS[apart.argmax()]
    page.says(f"Only in pair {switched}, the worst")
    assert np.mean([twin_disagreement(seed) > 0.05 for seed in range(100, 160)]) > 0.5


def test_a_close_race_changes_the_root(page):
    assert (page.tree_a.tree_.column[0], page.tree_b.tree_.column[0]) == (0, 1)
    for name, sample in (("A", page.a), ("B", page.b)):
        gains = [best_gini_gain(x, sample.y) for x in sample.X.to_numpy().T]
        cells = [f"**{g:.4f}**" if g == max(gains) else f"{g:.4f}" for g in gains]
        page.says(f"| Sample {name} | {' | '.join(cells)} |")
    assert len(set(page.roots)) == 3


def test_real_twins_disagree_below_a_steady_root(page):
    assert 0.2 < page.differ.mean() < 0.25
    page.says("More than one applicant in five")
    same_root = []
    for seed in SEEDS:
        X = page.X.sample(frac=1, random_state=seed)
        one, other = (ClassificationTree().fit(x, page.y[x.index]) for x in (X[:2000], X[100:2100]))
        assert np.mean(one.predict(X[2100:]) != other.predict(X[2100:])) > 0.15
        same_root.append(one.tree_.column[0] == other.tree_.column[0])
    assert np.mean(same_root) > 0.5


def staircase_errors(curve, sizes=shapes.STEPS):
    trees = (RegressionTree(max_leaf_nodes=n).fit(curve.X, curve.y) for n in sizes)
    return np.array([curve.error(tree) for tree in trees])


def test_the_staircase(page):
    curve, errors = page.curve, staircase_errors(page.curve)
    page.says(f"{shapes.STEPS[errors.argmin()]} leaves, with an RMSE of {errors.min():.2f}")
    assert errors.min() == staircase_errors(curve, range(2, 201)).min()
    page.says(f"full tree scores {curve.error(full_tree(curve)):.2f}")
    page.says(f"straight line scores {curve.error(LinearRegression().fit(curve.X, curve.y)):.2f}")
    for seed in SEEDS:
        errors = staircase_errors(experiments.smooth(seed=seed))
        assert 0.12 < errors.min() < 0.85 * min(errors[0], errors[-1])


def test_the_diagonal(page):
    tree = full_tree(page.slant)
    page.says(f"needs {tree.n_leaves_} leaves in place of 2")
    page.says(f"about {page.slant.error(tree):.0%} of new rows")
    assert tree.score(page.slant.X, page.slant.y) == 1
    assert ((page.helped.total > 10) == page.slant.y).all()
    assert page.printed["add-the-sum"].splitlines()[1].startswith("2 leaves")
    for seed in SEEDS:
        leaves = [full_tree(experiments.diagonal(a, seed=seed)).n_leaves_ for a in (0, 45, 90)]
        assert leaves[0] == leaves[2] == 2 and leaves[1] >= 8


def test_each_term_doubles_the_leaves(page):
    for terms in shapes.TERMS:
        X = np.array(list(product((0, 1), repeat=terms)))
        assert DecisionTreeRegressor().fit(X, X.sum(axis=1)).get_n_leaves() == 2**terms
        assert f" {2**terms} leaves" in page.shown["adding-up"].redraw(terms=terms)
    page.says(f"It needs {shapes.exact_tree(3).n_leaves_}, because")
    page.says(f"needs {shapes.exact_tree(8).n_leaves_} leaves")


def test_a_long_sum_starves_the_leaves(page):
    def errors(seed):
        samples = (experiments.additive(terms, seed=seed) for terms in (2, 8))
        return [each.error(full_tree(each)) for each in samples]

    short, long = errors(0)
    page.says(f"RMSE of {short:.2f} is just the noise")
    page.says(f"With 8 it is {long:.2f}")
    page.says(
        f"mean would score {page.sums.error(DummyRegressor().fit(page.sums.X, page.sums.y)):.2f}"
    )
    assert all(short < 0.4 and long > 1 for short, long in map(errors, SEEDS))


def test_the_exercises_by_hand():
    assert exercises.cut_after_log(40, 250) == pytest.approx(100)
    assert exercises.interacts(np.array([[80, 90], [80, 60]]))
    assert not exercises.interacts(np.array([[0, 5], [10, 15]]))
    assert exercises.biggest_jump(np.array([2, 1, 3]), np.array([4, 9, 0])) == 5
    assert [exercises.most_terms(n, 10) for n in (40, 79, 80, 1_000_000)] == [2, 2, 3, 16]
