import ast
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from treelib import ClassificationForest, ClassificationTree, Mars, datasets, metrics, prune_by_cv
from treelib.teaching.lesson11 import exercises
from treelib.teaching.lesson11.tables import rate

THRESHOLDS = np.arange(1, 101) / 100


def caught(is_spam, score, limit):
    _thresholds, lost, recall = metrics.roc_curve(is_spam, score).to_numpy().T
    return recall[lost <= limit].max()


def costs(is_spam, score, k):
    score = np.asarray(score)
    return pd.Series(
        {t: k * (score[~is_spam] >= t).sum() + (score[is_spam] < t).sum() for t in THRESHOLDS}
    )


def test_the_data(page):
    page.says(f"{len(page.mail):,} messages")
    page.says(f"{page.X.shape[1]} [features]")
    page.says(f"of {len(page.test):,} messages")
    page.says(f"leaves {len(page.train):,} to train on")
    page.says(f"wrong on {page.is_spam.mean():.1%}")
    page.says(f"{page.mail.duplicated().sum()} are exact copies")
    assert page.train.index.intersection(page.test.index).empty


def test_the_test_rows_are_used_in_one_cell_only():
    cells = nbformat.read(Path(__file__).parents[2] / "chapters" / "11-spam.ipynb", 4).cells
    users = [
        cell.id
        for cell in cells
        if cell.cell_type == "code"
        and {"test", "X_test", "spam", "final"}
        & {node.id for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name)}
    ]
    assert users == ["split", "final-table"]


def test_the_telltale_words(page):
    real, spam = ((page.X[rows] > 0).mean() for rows in (~page.is_spam, page.is_spam))
    gap = (spam - real).sort_values()
    assert set(gap.index[:3]) == {"word_hp", "word_hpl", "word_george"}
    assert {"char_exclamation", "char_dollar", "word_free", "word_remove"} <= set(gap.index[-6:])
    assert spam[gap.index[:3]].max() < 0.04
    assert 0.25 < real.char_exclamation < 0.3 and 0.22 < real.word_george < 0.28


def test_the_pruning_path(page):
    page.says(f"has {page.full.n_leaves_} [leaves]")
    assert page.full.score(page.X, page.y) == 1
    path = page.pruned.table.set_index("n_leaves")
    error, size = path.cv_error, page.tree.n_leaves_
    page.says(f"down to {error[9]:.1%}")
    page.says(f"lowest is {error.min():.1%}, at {error.idxmin()} leaves")
    page.says(f"settles for {size} leaves, at {error[size]:.1%}")
    assert size == 28
    page.says("Twenty-eight")
    sizes = np.sort(np.unique(page.full.prune(path.alpha[75]).apply(page.X), return_counts=True)[1])
    assert sizes[-3:].sum() > len(page.X) / 2 and np.median(sizes) < 15


def test_the_biggest_rules(page):
    first, second, third = page.rules[:3]

    def above(rule):
        return {condition.name for condition in rule.conditions if condition.low >= 0}

    def below(rule):
        return {condition.name for condition in rule.conditions} - above(rule)

    assert [rule.prediction for rule in page.rules[:3]] == ["email", "spam", "spam"]
    assert below(first) == {"char_exclamation", "word_remove", "word_free", "char_dollar"}
    assert (above(second), below(second)) == ({"char_exclamation", "char_dollar"}, {"word_hp"})
    assert above(third) == {"char_exclamation", "capitals_total"}
    assert {"char_dollar", "word_hp"} <= below(third)
    page.says(f"handle {(first.n_rows + second.n_rows) / len(page.X):.0%}")
    assert "word_george" in str(page.rules[3:])


def test_the_out_of_fold_comparison(page):
    scores, is_spam = page.scores, page.is_spam
    errors = (scores >= 0.5).ne(is_spam, axis=0).mean()
    assert (errors.idxmin(), errors.idxmax()) == ("forest", "tree")
    on_curve = page.pruned.table.set_index("n_leaves").cv_error[page.tree.n_leaves_]
    page.says(f"not quite the {on_curve:.1%} above")
    shown = page.shown["out-of-fold-scores"]
    assert shown["Error rate"].tolist() == [f"{error:.1%}" for error in errors]
    assert shown.AUC.tolist() == [f"{roc_auc_score(is_spam, scores[name]):.3f}" for name in scores]
    assert 0 < abs(errors.tree - on_curve) < 0.003
    assert min(roc_auc_score(is_spam, scores[name]) for name in scores) > 0.94
    page.says(f"catch {min(caught(is_spam, scores[name], 0.05) for name in scores):.0%}")
    forest, tree = (caught(is_spam, scores[name], 0.01) for name in ("forest", "tree"))
    assert 0.8 < forest < 0.9
    page.says(f"catches over 80% of the spam, and the tree only {tree:.0%}")
    readout = page.shown["roc-corner"].frame(limit=0.01).readout
    assert f"tree {tree:.0%}" in readout and f"forest {forest:.0%}" in readout
    assert scores.MARS.min() < 0 and scores.MARS.max() > 1


def test_the_threshold(page):
    scores, is_spam, figure = page.scores, page.is_spam, page.shown["cost-of-lost-mail"]
    page.says(f"that is {10 / 11:.2f}")
    for name in ("tree", "forest"):
        best = costs(is_spam, scores[name], 10).idxmin()
        assert f"threshold: {best:.2f}" in figure.frame(model=name, k=10).readout
    page.says(f"For the tree, yes: {costs(is_spam, scores.tree, 10).idxmin():.2f}")
    assert page.threshold == best < 0.82
    assert costs(is_spam, scores.forest, 10).loc[0.7:0.8].max() < 1.15 * page.cost(best)
    assert page.cost(best) < page.cost(0.91) < page.cost(0.5)
    useless = ["No threshold" in figure.frame(model="tree", k=k).readout for k in (15, 20, 50)]
    assert useless == [False, True, True]
    band = scores.forest.between(0.8, 0.9, "right")
    assert is_spam[band].mean() == pytest.approx(19 / 20, abs=0.025)


def test_the_standard_errors(page):
    happened = np.arange(1536) < 0.05 * 1536
    page.says(f"which is {100 * rate(happened)[1]:.1f} percentage points")
    assert rate(happened)[1] == pytest.approx(happened.std() / 1536**0.5)
    tests = np.random.default_rng(0).binomial(1536, 0.05, 4000) / 1536
    covered = abs(tests - 0.05) < 2 * np.sqrt(tests * (1 - tests) / 1536)
    assert covered.mean() == pytest.approx(19 / 20, abs=0.015)


def test_the_final_table(page):
    results = page.results
    ours, theirs = results.ours, results.textbook
    assert page.models["tree"].n_leaves_ == page.tree.n_leaves_
    assert ours["tree AUC"] == pytest.approx(100 * roc_auc_score(page.spam, page.final["tree"]))
    shown = page.shown["final-table"]
    assert (
        shown.Ours["Tree recall"]
        == f"{100 * metrics.recall(page.spam, page.final['tree'] >= 0.5):.1f}"
    )
    assert shown.Textbook["Tree recall"] == "86.3" and shown.Textbook["Filter: mail lost"] == "–"
    gaps = ((ours - theirs).abs() / results.SE).dropna()
    assert gaps.drop("tree AUC").max() < 2 < gaps["tree AUC"] < 2 * 2**0.5
    page.says(f"at {ours['tree AUC']:.0f} against {theirs['tree AUC']:.0f}")
    page.says(f"{ours['tree error']:.1f}% against {theirs['tree error']:.1f}%")
    for forest in (ours["forest error"], theirs["forest error"]):
        page.says(f"both forests are near {forest:.0f}%")
    others = results.loc[["bagging error", "forest error", "MARS error"]]
    assert ours["tree error"] - others.ours.max() > 3 * results.SE["tree error"]
    assert (others.ours - 2 * others.SE).max() < (others.ours + 2 * others.SE).min()
    assert 0.5 < (others.ours - others.textbook).abs().max() < 1.5


def test_the_filter(page):
    page.says(
        f"catches over {page.results.ours['filter: spam caught'] // 10 * 10:.0f}% of the spam"
    )
    page.says(f"about {page.results.ours['filter: mail lost']:.0f} real message in 100")
    lost = page.final["forest"][~page.spam] >= page.threshold
    assert 8 <= lost.sum() <= 13
    page.says("ten or so lost messages")
    low, high = np.array(binomtest(lost.sum(), len(lost)).proportion_ci()) / lost.mean()
    assert 0.4 < low < 0.6 and 1.65 < high < 2


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_conclusions_hold_on_other_splits(page, seed):
    train, test = datasets.split(datasets.spam(), 1536, "label", random_state=seed)
    X, X_test = train.drop(columns="label"), test.drop(columns="label")
    is_spam, spam = ((part.label == "spam").to_numpy() for part in (train, test))
    tree = prune_by_cv(ClassificationTree("entropy"), X, is_spam).tree.predict_proba(X_test)[:, 1]
    forest = ClassificationForest().fit(X, is_spam)
    votes, mars = forest.predict_proba(X_test)[:, 1], Mars(2).fit(X, is_spam).predict(X_test)
    errors = [np.mean((score >= 0.5) != spam) for score in (tree, votes, mars)]
    assert errors == pytest.approx([0.093, 0.0488, 0.055], abs=0.025)
    if seed == 1:
        page.says(f"would have scored {errors[0]:.1%}")
    assert errors[0] > max(errors[1:])
    assert caught(spam, votes, 0.01) > caught(spam, tree, 0.01) + 0.15
    assert 0.6 < costs(is_spam, forest.oob_proba_[:, 1], 10).idxmin() < 0.88


def test_the_solutions_agree_with_the_metrics(page):
    is_spam, score = page.is_spam, page.scores.forest.to_numpy()
    share = exercises.spam_caught(is_spam, score, 18) / is_spam.sum()
    assert share == pytest.approx(caught(is_spam, score, 18.5 / (~is_spam).sum()))
    flagged = score >= 0.5
    rates = metrics.recall(is_spam, flagged), metrics.specificity(is_spam, flagged)
    assert exercises.folder_precision(*rates, is_spam.mean()) == pytest.approx(
        metrics.precision(is_spam, flagged)
    )
    assert exercises.rows_needed(*rate(flagged != is_spam)) == len(is_spam)
    wins, losses, clear = exercises.head_to_head(is_spam, flagged, page.scores.tree >= 0.5)
    assert wins > losses and clear
