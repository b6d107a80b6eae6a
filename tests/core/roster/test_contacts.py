"""Phone numbers are taken out of names, and tags, dates and seasons are not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.roster.sheets import names, read, refusal


def doubts(text, **columns):
    return {doubt.code: doubt.about for doubt in read(text, **columns).doubts}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("강하은01012345678", "강하은"),
        ("황다은_01023456789", "황다은"),
        ("권우진010-3456-7890", "권우진"),
        ("권우진010 3456 7890", "권우진"),
        ("권우진02-345-6789", "권우진"),
        ("권우진+82 10–3456–7890", "권우진"),
        ("01012345678강하은", "강하은"),
        ("Kim010-3456-7890", "Kim"),
        ("Max 0171/1234567", "Max"),
        ("Max (030 / 123 45 67)", "Max"),
        ("Max/02/123 45 67", "Max"),
        ("Di 555–123–4567", "Di"),
        ("Di +1 (555) 123–4567", "Di"),
        ("Di 1–555‑123-4567", "Di"),
        ("Di 555-123-4567x12", "Di"),
        ("김철수 010 - 1234 - 5678", "김철수"),
        ("김철수0505-123-4567", "김철수"),
        ("Kim010.1234.5678", "Kim"),
        ("Ed 07700–900123", "Ed"),
        ("Al +65 9123–4567", "Al"),
        ("Max +49 (0)171/1234567", "Max"),
        ("Ida 91234567.", "Ida"),
        ("Ida 912345670.", "Ida"),
        ("Max tel.91234568", "Max"),
        ("Max (Tel.9123 4568)", "Max"),
        ("Ida #555-123-4567", "Ida #"),
        ("<@5> 91234567", "<@5>"),
        ("Ida 2024-20010315", "Ida"),
        ("Ida ida@example.org", "Ida"),
    ],
)
def test_a_contact_is_removed_and_its_player_named(line, name):
    assert names(f"{line}\nUna") == [name, "Una"]
    assert doubts(f"{line}\nUna") == {"contact_removed": (name,)}


@pytest.mark.parametrize(
    "name",
    [
        *("하은20010315", "하은010315", "Faker#12345678", "kai.20010315", "hotel.20010315"),
        *("Ida (1850) 2012", "Una 15/06/2010 (1600)", "Ida 03/12/2012 (1850)", "Ida 12345678.gg"),
        *("Owls (2024–2025) 1", "Owls (2024-2025) 1", "Owls 12 2024–2025", "Owls 07/2024-2025"),
        *("Owls 08/09 2012", "Una 06/10 1600", "Ida 12 1800–2000", "Team 01 - 2024–2025"),
        *("선수02 2024-2025", "Owls 2024–25 (1850)", "Max 171/1234567"),
        *("<@123456789012345678>", "Ida <a:owl:123456789012345678>"),
    ],
)
def test_a_tag_a_date_or_a_season_stays_whole_with_no_note(name):
    assert names(f"{name}\nUna") == [name, "Una"] and doubts(f"{name}\nUna") == {}


@pytest.mark.parametrize(
    "name", ["user0123456789", "user_0123456789", "山田090123456", "912345670"]
)
def test_nine_digits_that_stay_are_warned_of(name):
    assert names(f"{name}\nUna") == [name, "Una"]
    assert doubts(f"{name}\nUna") == {"long_number": (name,)}


@given(st.sampled_from(["Guest", "하은"]), st.text("0123456789", min_size=1, max_size=16))
def test_digits_that_are_joined_with_a_hash_always_stay(name, digits):
    assert names(f"{name}#{digits}\nUna")[0] == f"{name}#{digits}"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("1. Ida\n2. Max 48213377\n3. Una", "Max"),
        ("Ida, Max 48213377, Una", "Max"),
        ("Ida, Max, max@example.org, Una", "Max"),
        ("Ida\nMax, max@example.org\nUna", "Max"),
        ("Ida (1850)\nMax max@example.org (1900)", "Max"),
        ("1. Ida vs Max 48213377\n2. Una vs Zed", "Ida vs Max"),
        ("name,team\nIda,Owls\nMax 48213377,Owls", "Max"),
        ("name,team\nIda,Owls\nMax,Bats 48213377", "Max"),
        ("name,partner\nIda,Al\nMax,Bo 48213377", "Max / Bo"),
        ("nickname,name\nIda,Ida Berg\nmax@example.org,Max", "Max"),
    ],
)
def test_a_removal_is_told_however_the_sheet_is_laid_out(text, named):
    assert doubts(text)["contact_removed"] == (named,)


def test_an_unused_column_of_contacts_and_mere_spacing_need_no_note():
    assert doubts("name,phone\nIda  Berg,0171/1234567\nMax,01012345678") == {}


def test_a_line_is_not_read_past_the_limit_on_players():
    too_long = "x" * 2000  # Reaching this name would give another refusal.
    assert refusal("a," * 10_001 + too_long).code == "too_many_players"


def test_a_failed_formula_beside_a_name_is_no_contact():
    assert doubts("Ida, #N/A, Max") == {}
