"""Names in every script, checked against what Unicode and the scripts themselves require."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.picture.lettering import fitted, fitted_name, in_two_lines, shaped, width
from bot.picture.marks import INK, Painting, Text
from bot.picture.png import png

FAMILY, FLAG = "👨\u200d👩\u200d👧", "🇰🇷"
NAMES = "Łukasz Dvořák Çağrı Nguyễn Сергій Їжак Γιώργος 王小龙 陳𠮷 渡邉さくら 똠양 محمد דוד สมศักดิ์ "
NAMES += "क्षत्रिय গৌরী ਸਿੰਘ ગાંધી ଓଡ଼ିଆ தமிழ் తెలుగు ಕನ್ನಡ മലയാളം සිංහල გიორგი ᴛɪɴʏ 🔥 ★"


def order(text):
    return "".join(glyph.text for glyph in shaped(text).glyphs)


@pytest.mark.parametrize("name", NAMES.split())
def test_every_letter_has_a_glyph_of_its_own(name):
    assert all(glyph.id for glyph in shaped(name).glyphs)
    assert sorted(order(name)) == sorted(name)


def test_decorative_letters_fall_back_on_plain_ones():
    assert shaped("𝐁𝐨 𝓕𝓪𝔂") == shaped("Bo Fay")


def test_a_mark_that_no_font_has_leaves_its_letter():
    assert order("가\u0e31") == "가"


def test_letters_join_and_emoji_combine():
    alone, joined = shaped("م").glyphs, shaped("ممم").glyphs
    assert len({glyph.id for glyph in (*alone, *joined)}) == 4  # alone, first, middle and last
    assert [len(shaped(it).glyphs) for it in ("क्ष", FAMILY, FLAG)] == [1, 1, 1]
    assert (
        shaped("❤\ufe0f").glyphs[0].font
        is shaped("1\ufe0f\u20e3").glyphs[0].font
        is shaped("🔥").glyphs[0].font
    )


def test_japanese_and_chinese_have_their_own_forms_of_a_character():
    assert shaped("直さ").glyphs[0].id != shaped("直").glyphs[0].id


@pytest.mark.parametrize(
    ("text", "shown"),
    [("אבג", "גבא"), ("Bo אב 12", "Bo 12 בא"), ("אב 12 Bo", "Bo 12 בא"), ("אב (ג)", ")ג( בא")],
)
def test_right_to_left(text, shown):
    assert order(text) == shown


@pytest.mark.parametrize("character", ["W", FAMILY, FLAG, "e\u0301\u0316", "क्षि"])
def test_a_long_name_is_cut_between_whole_characters(character):
    short = fitted(character * 30, 30, 200)
    assert short.endswith("…") and short[:-1].replace(character, "") == ""
    assert width(short, 30) <= 200 < width(character + short, 30)
    assert fitted(short, 30, width(short, 30)) == short


def test_a_sponsor_goes_before_the_name():
    name = "Team Liquid | Quill"
    fits = [fitted_name(name, 30, room) for room in (width(name, 30), 200, 55, 1)]
    assert fits == [name, "Quill", "Q…", "…"]
    assert fitted_name("Team Liquid |", 30, 100).startswith("Te")


@given(st.text(max_size=12) | st.text("אم١a1 (\u200d\u0301\u0378\ue000🔥\u202b", max_size=12))
def test_any_text_is_drawn(text):
    short = fitted_name(text, 32, 150)
    assert width(short, 32) <= 150
    assert png(Painting(160, 60, [Text(0, 30, short, 32, INK)])).startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["♛Bo Li♛", "꧁ Bo ✦ Li ꧂", "Bo ♛Li"])
def test_an_ornament_that_no_font_has_is_left_out(name):
    assert shaped(name) == shaped("Bo Li")


def test_what_no_font_has_stays_if_it_is_a_letter_or_the_whole_name():
    assert [order(it) for it in ("♛ ✦", "Bo ᚠ")] == ["♛ ✦", "Bo ᚠ"]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Al / Maria de la Cruz", ("Al /", "Maria de la Cruz")),
        ("Al Wu&Bo Li", ("Al Wu&", "Bo Li")),
        ("Maria de la Cruz", ("Maria de", "la Cruz")),
        ("Maximilian", ("Maximilian",)),
    ],
)
def test_a_name_breaks_between_partners_or_in_the_middle(name, lines):
    assert in_two_lines(name, 32) == lines
