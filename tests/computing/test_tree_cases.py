"""Small inputs with answers worked by hand."""

import pickle

import numpy as np
import pandas as pd
import pytest

from treelib import ClassificationTree, RegressionTree, impurity

both = pytest.mark.parametrize("Tree", [RegressionTree, ClassificationTree])


def column(*values):
    return [[value] for value in values]


def words(tree, node=0, digits=None):
    return [condition.words(digits) for condition in tree.branches(node)]


@both
@pytest.mark.parametrize(
    ("low", "high", "cut"),
    [
        (1e-8, 3e-8, "2e-08"),
        (1e-30, 3e-30, "2e-30"),
        (1700000000, 1700000060, "1700000030"),
        (0.001, 0.003, "0.002"),
        (1.9, 3.0, "2.45"),
        (0.1, 0.2, "0.15"),
        (-1.0, 1.02, "0.01"),
        (-1, 1, "0"),
        (0.3, 0.1 + 0.2, "0.3"),
        (1e308, 1.5e308, "1.25e+308"),
        (-1e308, 1e308, "0"),
        (0, 5e-324, "0"),
    ],
)
def test_a_cut_is_midway_and_prints_as_it_is(Tree, low, high, cut):
    tree = Tree().fit(column(low, high), [0, 1])
    assert tree.tree_.cut[0] == float(cut)
    assert words(tree) == [f"≤ {cut}", f"> {cut}"]
    assert tree.predict(column(low, high)).tolist() == [0, 1]


def test_any_two_neighbouring_floats_are_separated():
    low = np.random.default_rng(0).normal(size=100) * 10.0 ** np.arange(-50, 50)
    x = np.concatenate([low, np.nextafter(low, np.inf)])[:, None]
    y = np.repeat([0, 1], 100)
    assert ClassificationTree().fit(x, y).score(x, y) == 1


@both
def test_a_value_on_the_cut_goes_left(Tree):
    tree = Tree().fit(column(1, 2), [0, 1])
    assert tree.predict(column(1.5, 1.50000001)).tolist() == [0, 1]
    assert [tree.explain([x]).prediction for x in (1.5, 1.50000001)] == [0, 1]


def test_a_shortened_cut_is_marked_and_keeps_its_whole_digits():
    tree = RegressionTree().fit(column(12345.6, 12345.8), [0, 1])
    assert words(tree, digits=3) == ["≤ ≈12346", "> ≈12346"]
    assert words(tree, digits=6) == ["≤ 12345.7", "> 12345.7"]


@pytest.mark.parametrize(("offset", "step"), [(1e8, 1), (1e15, 1), (0, 1e-8), (0, 1e-200)])
def test_the_scale_of_the_target_does_not_matter(offset, step):
    y = offset + step * np.array([0, 0, 1, 1])
    tree = RegressionTree().fit(column(1, 2, 3, 4), y)
    assert (tree.n_leaves_, tree.tree_.cut[0]) == (2, 2.5)
    assert tree.predict(column(1, 2, 3, 4)).tolist() == y.tolist()


def test_a_constant_target_is_one_leaf():
    tree = RegressionTree().fit(column(1, 2, 3), [3.3] * 3)
    assert (tree.n_leaves_, tree.depth_, tree.predict([[9]])[0]) == (1, 0, 3.3)
    assert str(tree.rules()) == "if any row then 3.3 (3 rows)"
    assert tree.feature_importances_.tolist() == [0]
    assert tree.pruning_path().to_numpy().tolist() == [[0, 1, 0]]


@both
@pytest.mark.parametrize("weight", [1, 0.1, 1 / 3, 1e-200, 1e100])
def test_a_tie_goes_to_the_first_column_and_the_lowest_cut(Tree, weight):
    tree = Tree(max_depth=1).fit([[1, 3], [2, 2], [3, 1]], [0, 1, 0], [weight] * 3)
    assert (tree.tree_.column[0], tree.tree_.cut[0]) == (0, 1.5)


def test_tied_classes_go_to_the_first():
    tree = ClassificationTree().fit(column(1, 1, 1), ["b", "b", "a"], [0.1, 0.2, 0.3])
    assert tree.predict([[1]])[0] == "a"


@both
def test_a_split_of_no_gain_is_made_and_pruning_takes_it_back(Tree):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert Tree().fit(X, y).n_leaves_ == 4
    assert Tree(max_depth=1).fit(X, y).n_leaves_ == 2
    assert Tree(max_depth=1, alpha=0).fit(X, y).n_leaves_ == 1


@both
def test_gaps_alone_can_be_a_split(Tree):
    tree = Tree().fit(column(1, 2, np.nan, None), [0, 0, 1, 1])
    assert words(tree) == ["is not missing", "is missing"]
    assert tree.predict(column(1e300, np.nan)).tolist() == [0, 1]


@both
def test_gaps_go_the_way_that_gains_most(Tree):
    X = column(1, 2, 3, 4, np.nan)
    assert words(Tree().fit(X, [0, 1, 1, 1, 0])) == ["≤ 1.5 or missing", "> 1.5"]
    assert words(Tree().fit(X, [0, 0, 0, 1, 1])) == ["≤ 3.5", "> 3.5 or missing"]


@both
@pytest.mark.parametrize(("y", "larger"), [([0, 1, 1, 1], 1), ([0, 0, 0, 1], 0), ([1, 1, 0, 0], 1)])
def test_an_unseen_gap_goes_to_the_larger_child(Tree, y, larger):
    tree = Tree().fit(column(1, 2, 3, 4), y)
    assert tree.predict([[np.nan]])[0] == larger
    assert "missing" not in str(tree.rules())
    rule = tree.explain([None])
    assert "or missing" in str(rule.conditions[0])
    assert "larger group" in str(rule)


@both
def test_a_new_category_goes_to_the_larger_child(Tree):
    tree = Tree().fit(column("a", "a", "a", "b"), [0, 0, 0, 1])
    assert tree.predict(column("z", None, "b")).tolist() == [0, 0, 1]
    assert words(tree) == ["is a", "is b"]
    assert str(tree.rules()[0].conditions[0]) == "x0 is a or a new category"
    assert "larger group" in str(tree.explain(["z"]))
    assert "larger group" not in str(tree.explain(["a"]))


def test_conditions_on_one_column_are_merged():
    tree = ClassificationTree().fit(pd.DataFrame({"age": [1, 2, 3, 3, 3]}), list("abaac"))
    assert str(tree.rules()).splitlines() == [
        "if age ≤ 1.5 then a (1 row, 100% pure)",
        "if age > 1.5 and ≤ 2.5 then b (1 row, 100% pure)",
        "if age > 2.5 then a (3 rows, 67% pure)",
    ]


def test_an_or_beside_an_and_gets_brackets():
    X = pd.DataFrame({"wall": list("aabbcccc"), "age": [1, 2, None, 2, 1, 1, 2, 2]})
    assert str(RegressionTree().fit(X, [0, 1, 0, 1, 9, 9, 9, 9]).rules()).splitlines() == [
        "if (wall is a, b or a new category) and (age ≤ 1.5 or missing) then 0 (2 rows)",
        "if (wall is a, b or a new category) and age > 1.5 then 1 (2 rows)",
        "if wall is c then 9 (4 rows)",
    ]


def test_booleans_and_awkward_categories_read_plainly():
    assert words(RegressionTree().fit(column(True, False), [0, 1])) == ["is False", "is True"]
    tree = RegressionTree().fit(column("missing", "this or that", "a", None), [0, 0, 1, 1])
    assert words(tree) == ['is "missing" or "this or that"', "is a or missing"]
    tree = RegressionTree().fit(column(*"abcdefgh"), [0] * 7 + [1])
    assert words(tree) == ["is anything but h", "is h"]


@both
def test_nothing_recurses_on_depth(Tree):
    X, y = column(*range(1500)), np.arange(1500) % 2
    tree = pickle.loads(pickle.dumps(Tree().fit(X, y)))
    assert tree.depth_ == 1499
    assert tree.score(X, y) == 1
    assert len(str(tree.rules()).splitlines()) == 1500
    assert tree.explain([1499]).prediction == 1
    assert tree.prune(tree.pruning_path()["alpha"].iloc[-1]).n_leaves_ == 1


@both
def test_columns_are_matched_by_name(Tree):
    X = pd.DataFrame({"a": [1, 2, 3, 4], "b": ["u", "v", "v", "u"]})
    tree = Tree().fit(X, [0, 1, 0, 1])
    assert tree.predict(X[["b", "a"]].assign(extra=0)).tolist() == [0, 1, 0, 1]
    for row in (X.iloc[1], X.iloc[[1]], {"b": "v", "a": 2}, [2, "v"], X.to_numpy()[1]):
        assert tree.explain(row).leaf == tree.apply(X)[1]


def test_a_tree_keeps_its_own_names():
    tree = RegressionTree().fit(pd.DataFrame({"広さ <$>": [1, 2], "{b}": 0}), [0, 1])
    assert tree.column_names_ == list(tree.feature_names_in_) == ["広さ <$>", "{b}"]
    assert str(tree.rules()[0]) == "if 広さ <$> ≤ 1.5 then 0 (1 row)"
    assert not hasattr(tree.fit([[1], [2]], [0, 1]), "feature_names_in_")


@pytest.mark.parametrize("dtype", ["Int64", "Float32", "category", object])
def test_every_kind_of_gap_is_missing(dtype):
    X = pd.DataFrame({"a": pd.Series([1, 1, None], dtype=dtype)})
    assert RegressionTree().fit(X, [0, 0, 1]).predict(X).tolist() == [0, 0, 1]


def test_the_pruning_path_has_no_repeated_or_negative_alpha():
    path = RegressionTree().fit(column(1, 2, 3, 4), [0, 1, 10, 11]).pruning_path()
    assert path.to_numpy().tolist() == [[0, 4, 0], [0.5, 2, 1], [100, 1, 101]]
    path = RegressionTree().fit(column(1, 1, 2, 2, 3, 3), [0.1, 0.2] * 3).pruning_path()
    assert path[["alpha", "n_leaves"]].to_numpy().tolist() == [[0, 1]]
    path = RegressionTree().fit(column(1, 2, 3, 4), [0.1, 0.2, 10.1, 10.2]).pruning_path()
    assert path["n_leaves"].tolist() == [4, 2, 1]


def test_impurities_by_hand():
    assert impurity([1, 1, 2]) == 1 - 6 / 16
    assert impurity([1, 1, 2, 0], "entropy") == 1.5
    assert impurity([0.25, 0.75], "misclassification") == 0.25
    assert str(impurity([7, 0], "entropy")) == "0.0"
