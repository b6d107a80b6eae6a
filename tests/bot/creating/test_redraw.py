"""A saved draw carries on, or gives its players to a new draw."""

import pytest

from tests.bot.journeys import changes, names, organise, posted, ready, record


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
