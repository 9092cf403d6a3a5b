"""A page's answers in brief, for the list of pictures."""

from dataclasses import dataclass

from leafgui.core.recognition.verdict import Verdict
from leafgui.core.segmentation.flags import LEAF_LEFT_OUT, NO_LEAF
from leafgui.core.segmentation.method import SPECK
from leafgui.core.shape.doubts import MEASURING_DOUBTS
from leafgui.workflows.pages.records import Record


@dataclass(frozen=True, slots=True)
class Summary:
    """What the list of pictures shows of a page. A named leaf is no longer in doubt."""

    leaves: int
    unnamed: int
    flagged: bool
    unsure: bool
    species: tuple[str, ...]
    left_out: int = 0
    """How many objects were left out, not counting specks."""
    scaled: bool = False

    @classmethod
    def of(cls, record: Record) -> "Summary":
        leaves = record["leaves"]
        unnamed = [leaf for leaf in leaves if not leaf["confirmed_name"]]
        # Naming the leaves settles every doubt about them, but none about what is missing.
        doubts = [flag for flag in record["flags"] if unnamed or flag in (NO_LEAF, LEAF_LEFT_OUT)]
        doubts += {flag for leaf in unnamed for flag in leaf["flags"]} - MEASURING_DOUBTS
        scene = [record["scene"]] if not leaves and record["scene"] else []
        verdicts = {each["verdict"] for each in unnamed or scene}
        return cls(
            len(leaves),
            len(unnamed),
            flagged=bool(doubts),
            unsure=bool(verdicts & {Verdict.UNSURE, Verdict.UNKNOWN}),
            species=tuple(dict.fromkeys(filter(None, map(_likeliest, leaves or scene)))),
            left_out=sum(
                each["reason"] != SPECK or each["may_be_leaf"] for each in record["left_out"]
            ),
            scaled=bool(record["mm_per_px"]),
        )


def _likeliest(answer: Record) -> str | None:
    """Of a leaf's record, or a scene's."""
    guessed = answer["matches"] and answer["verdict"] != Verdict.UNKNOWN
    return answer.get("confirmed_name") or (answer["matches"][0]["species"] if guessed else None)
