"""A reason must not cry wolf on real leaves of the right species."""

from collections import Counter

from benchmarks.pictures import analysed
from leafgui.core.shape.characters import characters_of
from leafgui.core.shape.differences import Fit, compare
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.profiles import profile_of


def test_real_leaves_mostly_fit_the_table_and_hardly_ever_clash_with_it(data):
    fits = Counter()
    for folder in sorted(path for path in (data / "clef").iterdir() if path.is_dir())[1::2]:
        profile = profile_of(look_up(folder.name), (), ())
        for path in sorted(folder.iterdir())[:2]:
            leaf = characters_of(analysed(path).leaves[0].pressed)
            fits.update(each.fit for each in compare(leaf, profile))
    judged = fits.total() - fits[Fit.UNKNOWN]
    assert fits[Fit.FITS] > 0.75 * judged
    assert fits[Fit.MISFIT] < 0.02 * judged
