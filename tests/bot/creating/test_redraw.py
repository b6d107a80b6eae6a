"""A saved draw carries on, or gives its players to a new draw."""

import re

import pytest

from tests.bot.journeys import changes, names, organise, posted, ready, record
from tests.bot.samples import SIX


async def test_next_week_starts_from_the_post(server):
    ida = server.add_person("ida")
    post = await posted(
        server, f"name,team\nMax,Bats\nZed,\n<@{ida}>,Owls", format="double", title="1"
    )
    await organise(server, post, "Change", add="Una")
    await organise(server, post, "Change", withdraw="Zed")
    await organise(server, post, "Results", winners="Una > Max\nida > Una\nUna > Max\nida > Una")
    preview = (await server.ask_about("Draw a bracket", post.text, post.files)).reply
    assert preview.text.splitlines()[::2] == [
        "**A saved draw of 4 players.** Results so far: 4. "
        "Carry it on, or make a new draw of the same players.",
        "🏆 **ida** is the champion.",
    ]
    await server.press(preview, "New draw, same players")
    assert "#1 ida (Owls)\n#2 Una\n#3 Max (Bats)\nDouble elimination, seeded" in preview.text
    opened = await server.press(preview, "Edit")
    await server.submit(opened, title="2", players=opened.fields["players"]["value"] + "\nBo")
    new = (await server.press(preview, "Post")).reply
    assert (names(new), changes(new), record(new)["title"]) == (
        ["ida", "Una", "Max", "Bo"],
        [],
        "2",
    )
    assert record(new)["players"][0] == {"name": "ida", "team": "Owls", "members": [str(ida)]}
    assert "Organiser" in new.text and "champion" not in new.text


async def test_options_for_a_new_draw_lead_to_the_button_and_can_be_taken_back(server):
    post = await posted(server, "Ida\nMax\nZed")
    await organise(server, post, "Results", tapped=["Zed"])
    preview = (await server.ask("draw", file=post.files["draw.bracket"], shuffle=True)).reply
    assert "press **New draw, same players**" in preview.text
    await server.press(preview, "New draw, same players")
    assert "Single elimination, drawn by lot" in preview.text
    await server.press(preview, "Back to the saved draw")
    assert ready((await server.press(preview, "Carry on")).reply) == ready(post)


async def test_a_deleted_post_is_restored_from_full_bracket(server):
    post = await posted(server, "Ida\nMax\nZed")
    await organise(server, post, "Results", tapped=["Zed"])
    full = (await server.press(post, "Full bracket", user=5)).reply
    assert "`/draw file:` carries the event on" in full.text
    assert ready(await posted(server, full.files["draw.bracket"])) == ["Match 2: #1 Ida v #3 Zed"]


@pytest.mark.parametrize(
    ("saved", "asked", "expected"),
    [
        ("--third-place", {}, ("single", True)),
        ("--third-place --withdraw Una", {}, ("single", False)),
        ("--third-place", {"format": "double"}, ("double", False)),
        ("--format double", {"third_place": True}, ("single", True)),
        ("", {}, ("single", False)),
    ],
)
async def test_both_front_ends_keep_the_third_place_match_by_one_rule(
    server, draw, as_json, tmp_path, saved, asked, expected
):
    draw("Ida\nMax\nZed\nUna", f"{saved} --save saved.json")
    flags = "--third-place" * ("third_place" in asked) + "--format double" * ("format" in asked)
    preview = (await server.ask("draw", file=(tmp_path / "saved.json").read_bytes(), **asked)).reply
    await server.press(preview, "New draw, same players")
    posted_anew = record((await server.press(preview, "Post")).reply)
    for new in (posted_anew, as_json("saved.json", f"--redraw {flags}")):
        assert (new["format"], new["third_place"]) == expected


async def redrawn(server, post, *presses, edit=lambda lines: lines):
    """Follows the manual's way to swap two players. Returns the preview's text, and the post."""
    preview = (await server.ask_about_payload("Draw a bracket", server.payload(post))).reply
    await server.press(preview, "New draw, same players")
    form = await server.press(preview, "Edit")
    await server.submit(form, players=edit(form.fields["players"]["value"]))
    for press in presses:
        await server.press(preview, press)
    said = preview.text
    new = (await server.press(preview, "Post")).reply
    return f"{said}\n{preview.text}", new


def pairs(post):
    return [re.sub(r"^.*?: |#\d+ ", "", line) for line in ready(post)]


def swapped(lines):
    return lines.replace("Max", "?").replace("Una", "Max").replace("?", "Una")


async def test_swapping_two_players_changes_nothing_else_and_warns_of_the_old_post(server):
    post = await posted(server, "Ida vs Max\nZed vs Una\nBo vs Cy\nDi vs Ed", title="Cup")
    said, new = await redrawn(server, post, edit=swapped)
    assert pairs(new) == ["Ida v Una", "Zed v Max", "Bo v Cy", "Di v Ed"]
    assert record(new)["title"] == "Cup" and "close up" not in said
    warning, link = said.splitlines()[-2:]
    assert "still take results.** If this draw replaces that one, delete the old post" in warning
    assert re.fullmatch(rf"The old post: https://discord.com/channels/\d+/\d+/{post.id}", link)


@pytest.mark.parametrize(
    ("presses", "expected"),
    [
        ([], ["Bo v Cy", "Di v Ed", "Ida v Una"]),
        (["Draw by lot", "Keep this order"], ["Bo v Cy", "Di v Ed", "Ida v Una"]),
        (["Seed them (first v last)"], ["Cy v Di", "Bo v Ed"]),
    ],
)
async def test_hand_made_byes_stay_and_a_withdrawal_leaves_one(server, presses, expected):
    post = await posted(server, "Ida\nBYE\nZed\nUna\nBo\nCy\nDi\nEd")
    await organise(server, post, "Change", withdraw="Zed")
    said, new = await redrawn(server, post, *presses)
    assert sorted(pairs(new)) == sorted(expected) and "close up" not in said
    assert record(new)["pairing"] == ("seeded" if len(expected) == 2 else "adjacent")
    assert ("BYE" in names(new)) == (record(new)["pairing"] == "adjacent")


@pytest.mark.parametrize(
    ("withdrawn", "presses", "warns"),
    [
        ("Max", [], True),
        ("", [], False),
        ("Max", ["Draw by lot"], False),
        ("Max", ["Pair as listed (1 v 2)"], False),
    ],
)
async def test_a_seeded_draw_is_said_to_close_up(server, withdrawn, presses, warns):
    post = await posted(server, SIX)
    await organise(server, post, "Change", withdraw=withdrawn)
    said, _ = await redrawn(server, post, *presses)
    assert ("**every pairing can change**" in said) == warns


async def test_results_are_said_to_stay_behind(server):
    post = await posted(server, SIX)
    assert "not carried over" not in (await redrawn(server, post))[0]
    await organise(server, post, "Results", tapped=["Zed"])
    assert "**The results so far are not carried over.**" in (await redrawn(server, post))[0]


async def test_a_new_draw_after_the_end_is_a_new_event(server):
    post = await posted(server, "Ida vs Max\nZed vs Una", title="Week 1")
    await organise(server, post, "Change", withdraw="Una")
    await organise(server, post, "Results", winners="Max > Ida\nZed > Max")
    said, new = await redrawn(server, post)
    assert (names(new), record(new)["title"]) == (["Zed", "Max", "Ida"], None)
    assert record(new)["pairing"] == "seeded" and said.endswith("\nPosted.")
    assert "carried over" not in said and "close up" not in said


async def test_only_a_post_is_linked_as_the_old_post(server):
    post = await posted(server, SIX)
    full = (await server.press(post, "Full bracket")).reply
    uploaded = server.payload(post) | {"author": server.people[server.add_person("ida")]}
    for message, is_linked in [(server.payload(post), 1), (server.payload(full), 0), (uploaded, 0)]:
        preview = (await server.ask_about_payload("Draw a bracket", message)).reply
        await server.choose(preview, "The file draw.bracket")
        await server.press(preview, "Carry on")
        assert "delete the old post" in preview.text and preview.text.count("https:") == is_linked


def test_the_terminal_keeps_the_title_and_the_pairs_too(draw, as_json):
    draw("Ida vs Max\nZed vs Una\nBo vs Cy", "--title Cup --withdraw Max --save saved.json")
    new = as_json("saved.json", "--redraw")
    assert (new["title"], new["pairing"], new["ready"]) == ("Cup", "adjacent", [[3, 4], [5, 6]])
    assert as_json("saved.json", "--redraw --pairing seeded")["ready"] == [[4, 5], [2, 3]]
    draw("Ida\nBYE\nZed\nUna", "--pairing seeded --save saved.json")
    assert "every pairing can change" in draw("saved.json", "--redraw")[1]


async def redrawn_with(server, lines, added):
    """Returns the preview of a new draw of players who were paired by hand, with more in Edit."""
    post = await posted(server, "\n".join(lines), pairing="adjacent")
    preview = (await server.ask_about("Draw a bracket", post.text, post.files)).reply
    await server.press(preview, "New draw, same players")
    opened = await server.press(preview, "Edit")
    await server.submit(opened, players="\n".join([opened.fields["players"]["value"], *added]))
    return preview


@pytest.mark.parametrize(
    ("lines", "added", "pairing"),
    [
        ("ABCDEFGH", "I", "seeded"),
        ("ABCDEFGH", "IJ", "seeded"),
        ("ABCDEFGH", "IJKL", "adjacent"),
        ("ABCD", "EFGH", "adjacent"),
        ("ABCD", "EF", "adjacent"),
        ("ABCDEFGHI", "J", "adjacent"),  # The ninth had three byes already.
        ("ABCDEFGH", ["BYE", "BYE", "BYE"], "adjacent"),
    ],
)
async def test_a_late_player_does_not_walk_to_the_final(server, lines, added, pairing):
    preview = await redrawn_with(server, lines, added)
    assert ("two byes in a row, so **the pairs changed**" in preview.text) == (pairing == "seeded")
    assert record((await server.press(preview, "Post")).reply)["pairing"] == pairing


async def test_pair_as_listed_brings_the_pairs_back_with_their_byes(server):
    late = f"<@{server.add_person('late')}>"
    preview = await redrawn_with(server, ["A", "BYE", *"CDEFGH"], [late])
    await server.press(preview, "Pair as listed (1 v 2)")
    assert "pairs changed" not in preview.text
    post = (await server.press(preview, "Post")).reply
    assert (names(post), record(post)["pairing"]) == (["A", "BYE", *"CDEFGH", "late"], "adjacent")


async def test_byes_that_the_organiser_moves_stay_as_typed(server):
    preview = await redrawn_with(server, "ABCDE" + "FG", [])
    await server.submit(
        await server.press(preview, "Edit"), players="\n".join([*"ABCDEF", "BYE", "BYE", "G"])
    )
    assert "paired in this order" in preview.text
