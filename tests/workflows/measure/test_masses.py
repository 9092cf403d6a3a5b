import pytest

from leafgui import LeafguiError
from leafgui.storage.tables.workbook import write_xlsx
from leafgui.workflows.measure.masses import MassQuestionError, read_masses


@pytest.fixture
def read(tmp_path):
    def masses(text, **answers):
        (path := tmp_path / "masses.csv").write_text(text, "utf-8")
        answers = {topic.replace("_", "-"): answer for topic, answer in answers.items()}
        return [(row.sample, row.mg) for row in read_masses(path, answers).rows]

    return masses


@pytest.mark.parametrize(
    "text",
    [
        "sample,dry mass (g)\n007,0.52\n1.10,1.234\n",
        "Sample ID;Dry weight [g]\n007;0,52\n1.10;1,234\n",
        "Dry masses, spring 2024\n\nid,fresh_mass_g,dry_mass_g\n007,2,0.52\n\n1.10,3,1.234\n",
        'SampleID,DryMass_mg\n007,520\n1.10,"1,234.0"\n',
        "sample\tDW (kg)\n007\t5.2E-04\n1.10\t0.001234\n",
        "sample,mass\n,mg\n007,520\n1.10,1 234\n",
        "sample,mass\n007,0.52 g\n1.10,1234mg\n",
        "plant,sample,leaf dry mass (µg),dry mass per area\na,007,520000,1\na,1.10,1234000,1\n",
    ],
)
def test_tables_as_people_save_them_give_the_same_masses(read, text):
    assert read(text) == [("007", 520), ("1.10", 1234)]


def test_a_workbook_gives_them_too(tmp_path):
    write_xlsx(tmp_path / "m.xlsx", [{"sample": "007", "dry mass (g)": 1.234}])
    assert [(r.sample, r.mg) for r in read_masses(tmp_path / "m.xlsx").rows] == [("007", 1234)]


def test_an_empty_cell_is_no_mass(read):
    assert read("id,mass_mg\na,\nb,NA\nc,5\nd\n") == [
        ("a", None),
        ("b", None),
        ("c", 5),
        ("d", None),
    ]


@pytest.mark.parametrize(
    ("text", "topic", "answer", "mg"),
    [
        ("id,dry mass\na,2\n", "mass-unit", "g", 2000),
        ("id,dry mass (g x 1000)\na,2\n", "mass-unit", "mg", 2),
        ("id;mass mg\na;1,234\n", "decimal", "comma", 1.234),
        ("id;mass mg\na;1.234\nb;0,5\n", "decimal", "comma", 1234),
        ('id,mass mg\na,"1,234"\nb,520\n', "decimal", "point", 1234),
        ("id,dry mass 1 (mg),dry mass 2 (mg)\na,1,2\n", "mass-column", "dry mass 2 (mg)", 2),
        ("plant,leaf,mass_mg\nz,a,3\n", "id-column", "leaf", 3),
    ],
)
def test_what_is_ambiguous_is_asked(read, text, topic, answer, mg):
    with pytest.raises(MassQuestionError) as asked:
        read(text)
    assert asked.value.topic == topic
    assert answer in asked.value.choices
    assert read(text, **{topic: answer})[0] == ("a", mg)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,mass_g\na,1\nb,1,52\n", "line 3 has more cells"),
        ("id,mass_g,note\nb,1,52,\n", "line 2 has more cells"),
        ("id,mass_g\na,-1\n", "line 2: “-1” is not a mass"),
        ("id,mass_g\na,0\n", "not a mass above zero"),
        ("id,mass_g\na,<0.01\n", "not a mass"),
        ("id,mass_g\na,1.2.3\n", "not a mass"),
        ("id,fresh mass (g)\na,1\n", "no header"),
        ("id,mass_g\n", "no masses"),
    ],
)
def test_what_is_wrong_is_refused_with_its_cause(read, text, cause):
    with pytest.raises(LeafguiError, match=cause):
        read(text)
