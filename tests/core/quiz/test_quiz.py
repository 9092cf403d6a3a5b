from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, chisquare, permutation_test

from leafgui import LeafguiError
from leafgui.core.pressed import BLADE, STALK, Pressed
from leafgui.core.quiz.card import card
from leafgui.core.quiz.codes import ALPHABET, TOKENS, read_code, read_codes
from leafgui.core.quiz.contest import AnswerSheet, PlayerPick, Rules, tidy_nickname
from leafgui.core.quiz.deal import deal
from leafgui.core.quiz.results import MACHINE, mark
from leafgui.core.quiz.statistics import GroupTest, mcnemar, sign_flip
from tests.drawings import GREEN, paper, with_leaf
from tests.quizzes import made_up, played, write_code, write_released_code

NAMES = [name for name in "abcdefgh" for _ in range(8)]
PAGES = [str(n) for n in range(len(NAMES))]
QUIZ = made_up(machine_misses={0, 1, 2})
CODE = write_code(QUIZ, played(QUIZ))


@given(st.integers(0, 10**6), st.booleans())
def test_no_plant_or_page_is_on_both_sides(seed, four_options):
    groups = [str(n // 3) for n in range(len(NAMES))]  # Some hold two species.
    dealt = deal(NAMES, groups, Rules(seed, leaves=12, four_options=four_options))
    known = {groups[leaf] for several in dealt.references for leaf in several}
    assert not known & {groups[asked.leaf] for asked in dealt.asked}
    assert len({asked.leaf for asked in dealt.asked}) == 12
    for name, several in zip(dealt.species, dealt.references, strict=True):
        assert {NAMES[leaf] for leaf in several} == {name}
    for asked in dealt.asked:
        assert dealt.species[asked.truth] == NAMES[asked.leaf]
        assert asked.truth in asked.options
        assert len(set(asked.options)) == (4 if four_options else len(dealt.species))


def test_a_seed_repeats_a_deal_and_references_ignore_what_is_asked():
    first = deal(NAMES, PAGES, Rules(1))
    assert first == deal(NAMES, PAGES, Rules(1)) != deal(NAMES, PAGES, Rules(2))
    assert first.references == deal(NAMES, PAGES, Rules(1, leaves=3)).references


def test_neither_order_of_leaves_nor_of_options_tells_the_answer():
    deals = [deal(NAMES, PAGES, Rules(seed, leaves=4, four_options=True)) for seed in range(200)]
    places = Counter(each.options.index(each.truth) for dealt in deals for each in dealt.asked)
    firsts = Counter(dealt.asked[0].truth for dealt in deals)
    assert chisquare([places[n] for n in range(4)]).pvalue > 0.01
    assert chisquare([firsts[n] for n in range(8)]).pvalue > 0.01


def test_a_deal_makes_do_or_says_why_not():
    dealt = deal([*NAMES, "z"], [*PAGES, "alone"], Rules(0, ("a", "b", "z")))
    assert (dealt.species, len(dealt.asked)) == (("a", "b"), 8)
    with pytest.raises(LeafguiError, match="needs 4 species"):
        deal(NAMES, PAGES, Rules(0, ("a", "b"), four_options=True))
    with pytest.raises(LeafguiError, match="and has 0"):
        deal(NAMES, NAMES, Rules(0))
    with pytest.raises(LeafguiError, match="no species called oak"):
        deal(NAMES, PAGES, Rules(0, ("a", "oak")))


def photographed(length, angle, background):
    side = 2 * length
    rgb = with_leaf(paper(side, side, background), (length, length), length, 0.4 * length, angle)
    parts = BLADE * (rgb == GREEN).all(axis=2)
    base = length - np.array([[0.48], [0.7]]) * length * [
        np.cos(np.radians(angle)),
        np.sin(np.radians(angle)),
    ]
    stalk = cv2.line(np.zeros_like(parts), *base.astype(int).tolist(), 1, length // 40)
    rgb[stalk > 0], parts[(stalk > 0) & (parts == 0)] = GREEN, STALK
    return Pressed(cv2.blur(rgb, (3, 3)), parts, mm_per_px=0.1)


def test_a_card_keeps_nothing_of_size_turn_or_background():
    one = card(photographed(400, 10, (255, 0, 255)), in_colour=True)
    other = card(photographed(900, 230, (0, 0, 0)), in_colour=True)
    both, either = (one.parts > 0) & (other.parts > 0), (one.parts > 0) | (other.parts > 0)
    assert both.sum() / either.sum() > 0.96
    assert one.mm_per_px is None
    red, green, _ = one.rgb.astype(int).transpose(2, 0, 1)
    assert (red <= green).all(), "magenta paper tints the edge"
    assert (one.rgb[0] == 255).all()
    assert np.nonzero(one.parts == STALK)[0].mean() > np.nonzero(one.parts == BLADE)[0].mean()


def test_an_outline_card_has_no_colour():
    leaf = photographed(300, 0, (255, 255, 255))
    plain = card(leaf, in_colour=False)
    assert np.array_equal(plain.rgb, card(replace(leaf, rgb=255 - leaf.rgb), False).rgb)
    assert not plain.cutout.in_colour


@given(st.text(), st.lists(st.integers(0, 4), min_size=30, max_size=30), st.integers(0, TOKENS - 1))
def test_a_released_code_carries_its_sheet(nickname, answers, token):
    picks = tuple(PlayerPick(*each) for each in enumerate(answers))
    sheet = AnswerSheet(tidy_nickname(nickname), token, picks, pooled_seconds=754)
    assert read_code(QUIZ, write_released_code(QUIZ, sheet)) == sheet


def test_a_code_forgives_case_spaces_look_alikes_and_the_words_around_it():
    sloppy = CODE.translate(str.maketrans("01258V-", "OlzSBu ")).lower()
    for text in (sloppy, f"[10:42] Sam: mine is {CODE}, bye", f"{CODE[:22]}\r\n {CODE[22:]}"):
        reading = read_codes(QUIZ, text)
        assert (reading.sheets, reading.problems) == ((played(QUIZ),), ())


def test_every_single_slip_is_caught():
    code = CODE.replace("-", "")
    slips = set()
    for n in range(len(code)):
        slips |= {code[:n] + new + code[end:] for new in ("", *ALPHABET) for end in (n, n + 1)}
        slips |= {code[:n], code[:n] + code[n : n + 2][::-1] + code[n + 2 :]}
    for slip in slips - {code}:
        with pytest.raises(LeafguiError, match="mistyped"):
            read_code(QUIZ, slip)


def test_a_code_that_was_added_earlier_is_repeated():
    reading = read_codes(QUIZ, CODE, known=read_codes(QUIZ, CODE).sheets)
    assert reading.sheets == ()
    assert "repeated" in reading.problems[0]


def test_each_bad_code_is_named_and_namesakes_both_count():
    namesake = write_code(QUIZ, played(QUIZ, token=2))
    foreign = write_code(made_up(identity="XXXX"), played(QUIZ))
    reading = read_codes(QUIZ, "\n".join([CODE, CODE.lower(), namesake, foreign, CODE[:-3]]))
    repeated, other, mistyped = reading.problems
    assert "repeated" in repeated
    assert "another quiz (XXXX" in other
    assert "mistyped" in mistyped
    assert reading.mistyped == (CODE[:-3],)
    assert [each.name for each in mark(QUIZ, reading.sheets).players] == ["Sam", "Sam (2)"]


@given(st.integers(0, 100), st.integers(1, 100))
def test_mcnemar_agrees_with_scipy(wins, losses):
    assert mcnemar(wins, losses) == pytest.approx(binomtest(wins, wins + losses).pvalue)


def test_the_leaderboard():
    sheets = [
        played(QUIZ, "Weak", misses=range(1, 13)),
        played(QUIZ, MACHINE, misses={0, 1, 2}),
        played(QUIZ, "Best"),
        AnswerSheet("Unfinished", picks=(PlayerPick(0, 0),)),
    ]
    results = mark(QUIZ, sheets)
    assert [(each.place, each.name, each.right) for each in results.standings] == [
        (1, "Best", 30), (2, MACHINE, 27), (2, f"{MACHINE} (2)", 27), (4, "Weak", 18),
    ]  # fmt: skip
    best, _, same, weak = results.standings
    assert str(best.duel) == "too close to call (won 3, lost 0; p = 0.250)"
    assert same.duel.p == 1
    assert str(weak.duel) == "clearly behind (won 1, lost 10; p = 0.012)"
    assert weak.interval == pytest.approx(binomtest(18, 30).proportion_ci(method="wilson"))
    assert weak.seconds_per_leaf == pytest.approx(10.05)
    assert results.who_said(0) == [(0, ["Best", "Weak"]), (1, [MACHINE, f"{MACHINE} (2)"])]


def test_a_code_carries_times_skips_confidence_group_and_order():
    quiz = made_up(6, shuffled=True, ask_confidence=True)
    picks = [PlayerPick(n, (n, None)[n > 4], 0.7 * 3**n, n % 4 or None) for n in quiz.order(77)]
    read = read_code(quiz, write_code(quiz, AnswerSheet("Åsa", 77, tuple(picks), "Year 9")))
    assert (read.nickname, read.group) == ("Åsa", "Year 9")
    for found, given_ in zip(read.picks, picks, strict=True):
        assert replace(found, seconds=None) == replace(given_, seconds=None)
        assert found.seconds == pytest.approx(given_.seconds, rel=0.045)


@pytest.mark.parametrize("write", [write_code, write_released_code])
@pytest.mark.parametrize("gap", [" ", "\n", "-\r\n> ", " - ", ""])
def test_a_code_is_found_whatever_its_gaps_and_the_words_beside_it(write, gap):
    code = write(QUIZ, played(QUIZ)).replace("-", gap)
    text = f"2027-01-02 10:42\nHere is my code for quiz A1C2: {code} from Sam.\nThanks, see you"
    reading = read_codes(QUIZ, text)
    assert ([each.nickname for each in reading.sheets], reading.problems) == (["Sam"], ())


@pytest.mark.parametrize("gap", ["-", " ", ""])
@pytest.mark.parametrize("slip", [0, 7, -2])
def test_a_slip_among_words_and_sound_codes_is_not_passed_over(gap, slip):
    letters = list(write_code(QUIZ, played(QUIZ, "Bo")))
    letters[slip] = "X" if letters[slip] != "X" else "Y"
    reading = read_codes(QUIZ, f"{CODE}\nBo sent: {''.join(letters).replace('-', gap)}. Thanks")
    assert (len(reading.sheets), len(reading.mistyped)) == (1, 1)


@pytest.mark.parametrize("write", [write_code, write_released_code])
@pytest.mark.parametrize(
    "name",
    [
        "👩\u200d👩\u200d👧",
        "نیک\u200cبخت",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\U0001face",
    ],
)
def test_joined_emoji_and_persian_names_come_through_whole(write, name):
    assert read_code(QUIZ, write(QUIZ, played(QUIZ, name))).nickname == name


def test_a_nickname_loses_controls_and_is_never_invisible():
    assert tidy_nickname("A\x1b\u202eb\n c") == "Ab c"
    assert tidy_nickname("\u200d \u200c") == "Player"


def test_each_player_has_an_order_of_their_own_with_no_leaf_favoured():
    quiz = made_up(10, shuffled=True)
    orders = [quiz.order(token) for token in range(0, TOKENS, 7)]
    assert all(sorted(order) == list(range(10)) for order in orders)
    assert len(set(orders)) > 0.99 * len(orders)
    for place in (0, 9):
        assert chisquare(list(Counter(order[place] for order in orders).values())).pvalue > 0.01
    assert made_up(10).order(5) == tuple(range(10))


@pytest.mark.parametrize("seed", range(6))
def test_the_group_test_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    players, machine = rng.random((8, 11)) < 0.2 + 0.1 * seed, rng.random(11) < 0.7
    theirs = permutation_test(
        (players.mean(axis=0), machine.astype(float)),
        lambda a, b, axis: (a - b).mean(axis=axis),
        permutation_type="samples",
        n_resamples=np.inf,
    )
    ours = GroupTest.of("", machine.tolist(), players.tolist())
    assert (ours.lead, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))


@given(st.integers(0, 40), st.integers(0, 40))
def test_a_group_of_one_meets_mcnemars_test(wins, losses):
    assert sign_flip([1] * wins + [0] + [-1] * losses) == pytest.approx(mcnemar(wins, losses))


@pytest.mark.parametrize(
    ("misses", "words"),
    [
        ([5], "the machine won this round; it takes more leaves to be sure."),
        ([0], "Sam got 10 and the machine 10: a draw."),
        ([7], "the machine won, by more than luck."),
        ([1, 2], "The 2 players got 8.5 of 10 right on average, and the machine 10: the machine"),
        ([], "The machine has answered. Who can beat it?"),
    ],
)
def test_the_headline_is_for_pupils(misses, words):
    quiz = made_up(10)
    assert words in mark(quiz, [played(quiz, misses=range(n)) for n in misses]).headline


def test_hard_leaves_for_people_stand_beside_the_machines():
    results = mark(QUIZ, [played(QUIZ, misses={2, 9}), played(QUIZ, misses={9})])
    assert [each.leaf for each in results.hard_for_people] == [9, 2]
    assert [each.leaf for each in results.hard_for_machines] == [0, 1, 2]


@pytest.mark.parametrize("write", [write_code, write_released_code])
def test_a_lost_or_added_last_letter_never_gives_another_sheet(write):
    quiz = made_up(3)
    for token in range(300):
        code = write(quiz, played(quiz, ("Sam", "Åsa", "李")[token % 3], token=token))
        assert not read_codes(quiz, code[:-1]).sheets
        assert not read_codes(quiz, code + ALPHABET[token % 29]).sheets
        spaced = f"{code[:-1].replace('-', ' ')} {code[-1]} {ALPHABET[token % 29]}"
        assert read_codes(quiz, spaced).sheets == (read_code(quiz, code),)
