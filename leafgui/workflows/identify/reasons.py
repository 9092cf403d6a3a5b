"""Why a species matches a leaf, where it does not, and what tells it from its rival."""

from collections.abc import Sequence
from dataclasses import dataclass

from leafgui.core.arrays import Points
from leafgui.core.axis.axis import Axis
from leafgui.core.geometry.alignment import align, mean_gap
from leafgui.core.geometry.region import Region
from leafgui.core.guide.guide import Form
from leafgui.core.leaf import Leaf
from leafgui.core.pressed import Pressed
from leafgui.core.recognition.verdict import Answer, Match
from leafgui.core.shape.characters import Characters, characters_of, has_sure_ends, leaflet_axis
from leafgui.core.shape.differences import LEAFLETS, Finding, Fit, compare, contrasts
from leafgui.core.shape.leaflets import leaflets_of
from leafgui.core.shape.standing import from_other_end, standing_axis
from leafgui.core.species import Species
from leafgui.storage.species.tables import look_up
from leafgui.workflows.identify.identify import Identifier, Reference
from leafgui.workflows.identify.profiles import profile_of
from leafgui.workflows.identify.thumbnails import leaf_or_form
from leafgui.workflows.wording import capitalised

_NEAREST = 4
_IN_BRIEF = 3
_CLEARLY_BETTER = 0.7


@dataclass(frozen=True, eq=False)
class LaidOutline:
    """The outline of the blade, or of one leaflet, and the species' on it; in picture pixels.

    `reversed` says that the blade's ends were in doubt, and the species shows them to be swapped.
    """

    own: Points
    theirs: Points
    reversed: bool


@dataclass(frozen=True, eq=False)
class Reasons:
    """`nearest` are the species' references that are most like the leaf.

    `as_leaflet` says that the leaf matches one leaflet of a compound species.
    """

    species: Species
    as_leaflet: bool
    laid: LaidOutline | None
    findings: list[Finding]
    nearest: tuple[Reference, ...]

    @property
    def name(self) -> str:
        return self.species.common_name or self.species.name

    @property
    def counts_leaflets(self) -> bool:
        return self.findings[0].title == LEAFLETS

    @property
    def gist(self) -> str:
        """One line, with what fits and what clearly does not; empty if there is neither."""
        parts = ["Matches as a leaflet."] if self.as_leaflet else []
        for fit in Fit.FITS, Fit.MISFIT:
            if phrases := [each.phrase for each in self.findings if each.fit is fit]:
                parts.append(f"{fit.capitalize()}: {', '.join(phrases)}.")
        return " ".join(parts)

    @property
    def in_brief(self) -> str:
        """The few words that fit under a name. What speaks against it is never left out."""
        fits, misfits = (
            [each.phrase for each in self.findings if each.fit is fit]
            for fit in (Fit.FITS, Fit.MISFIT)
        )
        if misfits:
            return f"Does not fit: {'; '.join(misfits)}"
        return capitalised("; ".join(fits[:_IN_BRIEF])) or "No single character decides it"

    def against(self, rival: "Reasons") -> str:
        """A sentence on what tells this species from the rival, in this leaf."""
        if rival.counts_leaflets and not (self.counts_leaflets or self.as_leaflet):
            return f"Unlike {rival.name}: one blade, not leaflets."
        if found := contrasts(self.findings, rival.findings):
            listed = "; ".join(f"{each.phrase}, not {each.theirs}" for each in found)
            return f"Unlike {rival.name}: {listed}."
        if found := contrasts(rival.findings, self.findings):
            return f"More like {rival.name} in this: {'; '.join(each.phrase for each in found)}."
        return f"None of these characters tells it from {rival.name}."


def reasons_for(leaf: Leaf, match: Match, identifier: Identifier) -> Reasons:
    laid = _laid_outline(leaf, match, identifier)
    species, own = look_up(match.species), characters_of(leaf.pressed, bool(laid and laid.reversed))
    nearest = tuple(identifier.nearest(leaf.cutout, match.species, _NEAREST))
    specimens = [characters_of(s) for s in map(leaf_or_form, nearest) if isinstance(s, Pressed)]
    profile = profile_of(species, _forms(match, identifier), specimens)
    as_leaflet = bool(profile.compound) and _is_leaflet(own, identifier.references[match.row])
    return Reasons(species, as_leaflet, laid, compare(own, profile, as_leaflet), nearest)


def rival_of(match: Match, answer: Answer) -> Match | None:
    """The runner-up for the best match, and the best for any other."""
    return next((other for other in answer.matches if other.species != match.species), None)


def _laid_outline(leaf: Leaf, match: Match, identifier: Identifier) -> LaidOutline | None:
    """The species' outline on the leaf, base to base and tip to tip.

    No two compound leaves hold their leaflets alike, so there a leaflet is laid on the largest
    leaflet. There is none if a leaflet would have to be laid on a whole leaf, or the reverse.
    """
    known = leaf_or_form(identifier.references[match.row])
    own, own_axis, divided = _one_blade(leaf.blade, leaf.axis, bool(leaf.pressed.leaflets))
    if isinstance(known, Pressed):
        theirs, axis, known_divided = _one_blade(known.blade, known.axis, bool(known.leaflets))
        if divided != known_divided and not look_up(match.species).compound:
            return None
    else:
        if divided:
            leaflets = (form for form in _forms(match, identifier) if form.leaflet)
            known = max(leaflets, key=lambda form: form.count, default=known)
        if not known.leaflet and (divided or look_up(match.species).compound):
            return None
        theirs, axis = known.outline, standing_axis(known.outline)
    laid = align(theirs, axis.line, own, own_axis.line)
    if not (divided or has_sure_ends(leaf.pressed)):
        other_way = align(theirs, axis.line, own, from_other_end(own, own_axis).line)
        if mean_gap(other_way, own) < _CLEARLY_BETTER * mean_gap(laid, own):
            return LaidOutline(own, other_way, reversed=True)
    return LaidOutline(own, laid, reversed=False)


def _one_blade(blade: Region, axis: Axis, divided: bool) -> tuple[Points, Axis, bool]:
    """The blade or its largest leaflet, the axis of that, and whether it is a leaflet."""
    leaflets = leaflets_of(blade) if divided else []
    if len(leaflets) < 2:
        return blade.outline, axis, False
    return leaflets[0].outline, leaflet_axis(leaflets[0], axis), True


def _forms(match: Match, identifier: Identifier) -> Sequence[Form]:
    members = (reference.member for reference in identifier.references)
    return [each for each in members if isinstance(each, Form) and each.species == match.species]


def _is_leaflet(own: Characters, matched: Reference) -> bool:
    if own.leaflets:
        return False
    return matched.member.leaflet if isinstance(matched.member, Form) else not own.lobes
