import numpy as np

from treelib import ClassificationTree, datasets


def test_the_first_cuts_and_what_they_gain(page):
    trees = [ClassificationTree(max_leaf_nodes=n).fit(page.X, page.y) for n in (1, 2, 3)]
    none, one, two = ((tree.predict(page.X) == page.y).sum() for tree in trees)
    page.says(f"matches {none} of the {len(page.loans)} decisions")
    page.says(f"One cut matches {one}. Two cuts match {two}.")
    page.says(f"Here it is {page.tree.depth_}")
    for step, count in zip((3, 4, 5), (none, one, two), strict=True):
        assert f"{count} of 200" in page.shown["growing"].frame(step=step).readout
    root, right = (page.tree.branches(node)[0] for node in (0, page.tree.tree_.right[0]))
    assert (str(root), str(right)) == ("income ≤ 4.95", "tenure ≤ 3")


def test_a_pay_rise_does_not_help_but_two_more_years_do(page):
    answers = page.tree.predict([[7, 2], [10, 2], [7, 4]])
    assert list(answers) == ["decline", "decline", "approve"]
    figure = page.shown["applicant"]
    assert figure.settings(figure.start) == {"income": 7, "tenure": 2}
    assert 10 in figure.controls["income"].values and 4 in figure.controls["tenure"].values
    assert "approve" in figure.frame(tenure=4).readout


def test_the_numpy_rule_and_vote_agree_with_the_tree(page):
    assert page.printed["numpy-rule"] == "True"
    approved, declined = page.votes
    page.says(f"{approved + declined} applicants: {declined} were declined and {approved} approved")
    page.says(f"{declined / page.votes.sum():.0%} of {page.votes.sum()} rows")
    page.says(f"predicts {np.mean([60, 70, 110]):g}")


def test_the_tree_misses_only_the_reversed_decisions(page):
    reversed_ = datasets.loans(noise=0).decision != page.y
    assert (reversed_ == (page.tree.predict(page.X) != page.y)).all()
    page.says(f"That happened to {reversed_.sum()} of our applicants")


def test_the_cuts_lie_midway_between_what_was_seen(page):
    assert {4.9, 5.0} <= set(page.loans.income)
    tenures = page.loans.tenure[page.loans.income >= 5]
    page.says(f"between {tenures[tenures <= 3].max()} and {tenures[tenures > 3].min()}")
    assert page.tree.predict([[7, 3]])[0] == "decline"


def test_the_field_guide(page):
    birds = [[220, 47], [195, 50], [190, 38]]
    assert list(page.guide.predict(birds)) == ["Gentoo", "Chinstrap", "Adelie"]
    assert page.guide.branches(0)[0].name == "flipper_length"
    page.says(f"name {page.right.sum()} of the {len(page.test)} new birds")
    page.says(f"would get {(page.test.species == page.train.species.mode()[0]).sum()}")


def test_the_vote_exercise_breaks_ties_as_treelib_does(page):
    exercise = page.lesson.check.exercises["majority"]
    for (labels,) in exercise.cases:
        leaf = ClassificationTree().fit([[0]] * len(labels), labels)
        assert exercise.solution(labels) == leaf.predict([[0]])[0]


def test_three_leaves_find_the_rule_in_other_records_too():
    for seed in range(1, 11):
        noisy, clean = (datasets.loans(noise=noise, random_state=seed) for noise in (0.05, 0))
        X = noisy[["income", "tenure"]]
        tree = ClassificationTree(max_leaf_nodes=3).fit(X, noisy.decision)
        assert tree.score(X, clean.decision) > 0.97


def test_with_no_limit_the_tree_learns_the_exceptions(page):
    full = ClassificationTree().fit(page.X, page.y)
    assert full.score(page.X, page.y) == 1
    page.says(f"With no limit it grows {full.n_leaves_}")


def test_the_field_guide_had_a_lucky_test_set(page):
    scores = []
    for seed in range(1, 51):
        train, test = datasets.split(page.penguins, stratify="species", random_state=seed)
        guide = ClassificationTree(max_leaf_nodes=3).fit(train[page.features], train.species)
        scores.append((guide.predict(test[page.features]) == test.species).sum())
    assert page.right.sum() > np.percentile(scores, 80)
    assert abs(np.mean(scores) - 80) < 1
    page.says("about 80 is usual")
