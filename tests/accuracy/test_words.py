"""How often botanical terms and keywords are right, on real pictures."""

import csv
from collections import defaultdict
from statistics import mean

import numpy as np

from benchmarks.annotate.pasting import GROUNDS, pasted
from benchmarks.measuring.terms import CHARACTERS, words_for
from leafgui.core.segmentation.objects import find_any_objects
from tests.accuracy.subsets import copied, spread, under_their_floors

# Of the leaves for which a term is true, the least share that get it.
TERMS = {
    "entire": 0.81,
    "toothed": 0.85,
    "unlobed": 0.93,
    "palmately lobed": 0.86,
    "pinnately lobed": 0.79,
    "simple": 0.99,
    "compound": 0.59,
}
# The least mean F1 for each descriptor, on objects that its network has not seen.
KEYWORDS = {"combined": 0.82, "hu": 0.56, "region-zernike": 0.57, "region-legendre": 0.72}


def test_leaves_get_the_terms_of_their_species(data, pytestconfig):
    table = pytestconfig.rootpath / "benchmarks/measuring/characters.csv"
    with table.open(encoding="utf-8") as file:
        table = list(csv.DictReader(file))
    given = defaultdict(list)
    for species in table:
        for words in map(words_for, spread((data / species["folder"]).iterdir(), 2)):
            for term in filter(None, map(species.get, CHARACTERS)):
                given[term].append(term in words)
    assert not under_their_floors({term: mean(hits) for term, hits in given.items()}, TERMS)


def test_unseen_eth_80_objects_get_their_keywords(leafgui, data, tmp_path):
    views = [*data.glob("eth80/*/*-090-090.jpg"), *data.glob("eth80/*/*-066-063.jpg")]
    assert len(views) == 160
    options = "--group-by", "^[^-]+", "--no-appearance", "--json"
    scores = leafgui("vocabulary", "evaluate", copied(views, tmp_path), *options).records
    assert not under_their_floors({each["descriptor"]: each["f1"] for each in scores}, KEYWORDS)


def test_objects_are_found_whole_on_ordinary_grounds(data):
    rng, views, whole = np.random.default_rng(2), sorted(data.glob("eth80/*/*")), []
    for ground in GROUNDS * 2:
        picture, truths = pasted(rng.choice(views, 6), ground, rng)
        found = find_any_objects(picture).leaves
        whole += [max(map(truth.iou, found)) >= 0.85 for truth in truths]
    assert mean(whole) >= 0.9
