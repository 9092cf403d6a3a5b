"""The published sets that the built-in guide is made from, and making it again."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from leafgui import LeafguiError
from leafgui.core.guide.cleaning import MISFILED, misfiled
from leafgui.core.guide.guide import Form, Guide
from leafgui.core.guide.learning import learn_priors
from leafgui.core.guide.member import VERSIONS, Member
from leafgui.core.guide.summary import in_forms
from leafgui.core.models import APPEARANCE_MODEL
from leafgui.core.task import Task
from leafgui.core.work.recipe import DEFAULT_METHOD, METHODS, Recipe
from leafgui.storage import guide_cache
from leafgui.storage.images.sources import named_pictures
from leafgui.storage.models import required_network
from leafgui.storage.species.tables import look_up
from leafgui.workflows.guide.build import summarised
from leafgui.workflows.guide.members import MemberReader
from leafgui.workflows.guide.scenes import outdoor_photos, scene_forms
from leafgui.workflows.wording import counted

# Some sets photograph one leaf several times, so their forms need more than the usual few.
FEWEST_PICTURES = 4
# A species in no flora is hardly planted outside arboreta, and counts as this many times as far.
_RARITY = 1.25
# Small pictures lose teeth and veins, so a sharp leaf lies further even from its own species.
_SMALL_PICTURES = 0.95


@dataclass(frozen=True)
class PublishedSet:
    """A folder with a subfolder for each species. With `only`, just those subfolders count.

    `misnamed` are species whose pictures in this set show something else. Where pictures are
    much alike, a species needs at `most` so many.
    """

    folder: str
    title: str = ""
    credit: str = ""
    only: Mapping[str, str] = field(default_factory=dict)
    misnamed: tuple[str, ...] = ()
    plant_in: str = ""
    restore: bool = False
    handicap: float = 1.0
    most: int | None = None

    def members(self, data: Path, task: Task) -> tuple[list[Member], list[str]]:
        """Its leaves, and the pictures that gave none. Both are cached."""
        required_network(APPEARANCE_MODEL)
        folder = data / self.folder
        stamps = [(str(file), file.path.stat().st_size) for _, file in named_pictures(folder, task)]
        made_with = stamps, self.only, self.most, VERSIONS, METHODS[DEFAULT_METHOD].version
        key = f"{self.folder}-{sha256(repr(made_with).encode()).hexdigest()[:16]}"
        if (known := guide_cache.read_members(key)) is None:
            plant_in = re.compile(self.plant_in) if self.plant_in else None
            reader = MemberReader(
                Recipe(), self._name, restore=self.restore, plant_in=plant_in, most=self.most
            )
            known = reader.read(folder, task)
            guide_cache.write_members(key, *known)
        return known

    def _name(self, subfolder: str) -> str:
        return self.only.get(subfolder, "") if self.only else look_up(subfolder).name


_LEAFSNAP = (
    "Leafsnap: Kumar and others 2012. No terms are stated; it was released to promote further"
    " research, with a request to cite it."
)

_PLANT_LEAVES = (
    "Pl@ntLeaves, the training part of ImageCLEF 2011: Goëau and others, and the volunteers of"
    " Tela Botanica. Under a Creative Commons licence whose kind is not named."
)

OUTDOORS = PublishedSet("clef-outdoors", "Pl@ntLeaves, outdoors", _PLANT_LEAVES)
SETS = (
    PublishedSet(
        "kew",
        "Kew",
        "Kew: Cope, Beghin, Remagnino and Barman; Mallah, Cope and Orwell 2013;"
        " doi:10.24432/C5RG76. Reported to be under CC BY 4.0.",
        misnamed=("Populus nigra",),
    ),
    PublishedSet(
        "porto",
        "Porto",
        "Porto: Silva, Marçal and Almeida da Silva 2013; doi:10.24432/C53C78. Reported to be under"
        " CC BY 4.0; one source adds “research and education only”.",
    ),
    PublishedSet("clef", "Pl@ntLeaves", _PLANT_LEAVES, plant_in=r"^p\d+"),
    PublishedSet(
        "leafsnap-field",
        "Leafsnap, in the field",
        _LEAFSNAP,
        restore=True,
        handicap=_SMALL_PICTURES,
    ),
    PublishedSet(
        "leafsnap-lab",
        "Leafsnap, pressed",
        _LEAFSNAP,
        restore=True,
        handicap=_SMALL_PICTURES,
        most=12,
    ),
    PublishedSet("leafsnap-large", "Leafsnap, large photos", _LEAFSNAP, restore=True),
    PublishedSet(
        "swedish",
        "Swedish leaves",
        "Swedish leaves: Söderkvist 2001. No terms are stated.",
        # Its other classes' names look wrong or swapped.
        only={
            "Acer": "Acer platanoides",
            "Fagus silvatica": "Fagus sylvatica",
            "Populus tremula": "Populus tremula",
            "Quercus": "Quercus robur",
            "Salix alba Sericea": "Salix alba",
            "Sorbus aucuparia": "Sorbus aucuparia",
            "Ulmus glabra": "Ulmus glabra",
        },
        most=30,
    ),
)


def sound_members(data: Path, sets: Sequence[PublishedSet], task: Task) -> list[Member]:
    """All that these sets give, less failed cutouts and misfiled leaves. The user is told which."""
    members: list[Member] = []
    dropped = []
    for each in sets:
        found, problems = each.members(data, task)
        dropped += problems
        members += (member for member in found if member.origin.species not in each.misnamed)
    sound = [member for member in members if not member.origin.fault]
    strays = misfiled(sound, learn_priors(sound))
    faults = {m: m.origin.fault for m in members if m.origin.fault} | dict.fromkeys(
        strays, MISFILED
    )
    dropped += (f"{m.origin.picture}: {why}" for m, why in faults.items() if not m.origin.leaflet)
    task.note("\n".join([f"Dropped {counted(len(dropped), 'picture')}.", *dropped]))
    return [member for member in members if member not in faults]


def rebuild(data: Path, without: Container[str], task: Task) -> Guide:
    """The built-in guide, from the folder that holds the sets."""
    if not (sets := [each for each in SETS if each.folder not in without]):
        raise LeafguiError("A guide needs at least one source.")
    outdoors = [] if OUTDOORS.folder in without else [OUTDOORS]
    if missing := [each.folder for each in sets + outdoors if not (data / each.folder).is_dir()]:
        raise LeafguiError(f"{data} has no folder {missing[0]}. Add it, or build without it.")
    leaves = in_forms(sound_members(data, sets, task), FEWEST_PICTURES)
    task.report("Learning how leaves vary", 0, 0)
    priors = learn_priors([member for form in leaves for member in form])
    credit = "\n".join(dict.fromkeys(each.credit for each in sets + outdoors))
    guide = summarised(leaves, credit, task, priors)
    scenes = scene_forms(outdoor_photos(data / OUTDOORS.folder, task)) if outdoors else None
    return replace(guide, forms=tuple(map(labelled, guide.forms)), scenes=scenes)


def labelled(form: Form) -> Form:
    """The form under its source's title, and with the handicap that is fair to it.

    It has no size, since only a few of the sets' pictures have a scale.
    """
    source = next(each for each in SETS if each.folder == form.source)
    rarity = 1 if look_up(form.species).floras else _RARITY
    return replace(form, source=source.title, diameter_mm=None, handicap=source.handicap * rarity)
