import pytest

from leafgui.core.recognition.verdict import Answer, Match, Verdict
from leafgui.workflows.identify.headline import headline_of

OAKS = Match("Quercus robur", 0.25, 0, 0.9), Match("Quercus petraea", 0.5, 1, 0.05)


@pytest.mark.parametrize(
    ("answer", "confirmed", "words"),
    [
        (Answer(OAKS, Verdict.MATCH), None, ("English oak", "Quercus robur", "Likely", "90%")),
        (Answer(OAKS, Verdict.UNSURE), None, ("English oak?", "Quercus robur", "Unsure", "90%")),
        (
            Answer(OAKS, Verdict.UNSURE, "Quercus"),
            None,
            ("An oak", "Quercus", "Species unsure", ""),
        ),
        (Answer(OAKS, Verdict.UNKNOWN), None, ("Unknown species", "", "", "")),
        (Answer((Match("Mine", 0.25, 0),)), None, ("Mine", "", "Nearest", "0.25")),
        (Answer(OAKS, Verdict.MATCH), "Mine", ("Mine", "", "Confirmed", "")),
        (
            Answer(OAKS, Verdict.UNSURE),
            "Quercus robur",
            ("English oak", "Quercus robur", "Confirmed", "90%"),
        ),
    ],
)
def test_a_headline_claims_no_more_than_is_known(answer, confirmed, words):
    said = headline_of(answer, confirmed)
    assert (said.title, said.latin, said.sureness, said.figure) == words
