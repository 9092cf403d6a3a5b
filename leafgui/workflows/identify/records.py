"""A measured page's record, with the answers added."""

from leafgui.core.recognition.verdict import Answer
from leafgui.workflows.identify.identify import Identification
from leafgui.workflows.pages.pages import Outcome
from leafgui.workflows.pages.records import Record, measured_record


def page_record(file: str, outcome: Outcome[Identification]) -> Record:
    if (found := outcome.value) is None:
        return measured_record(file, Outcome(outcome.page, error=outcome.error)) | {"scene": None}
    record = measured_record(file, Outcome(outcome.page, found.analysis), found.names)
    for leaf, answer in zip(record["leaves"], found.answers, strict=True):
        leaf |= _answer_fields(answer)
    return record | {"scene": found.scene and _answer_fields(found.scene)}


def _answer_fields(answer: Answer) -> Record:
    return {
        "verdict": answer.verdict and answer.verdict.value,
        "genus": answer.genus,
        "used_appearance": answer.used_appearance,
        "matches": [
            {
                "species": m.species,
                "distance": m.distance,
                "probability": m.probability,
                "outside_flora": m.outside_flora,
            }
            for m in answer.matches
        ],
    }
