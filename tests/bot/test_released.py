"""What users rely on, with values taken from each release. Add to these; never change one."""

import asyncio
import json
import re

import pytest

from bot.cli.arguments import parser
from bot.service.settings import Settings, load_settings
from tests.bot.journeys import changes, names, posted, ready, record
from tests.standin.exchange import Message
from tests.standin.server import until

STRING, INTEGER, BOOLEAN, ATTACHMENT = 3, 4, 5, 11
# Name, type, whether it is required, least value, choices.
N, A, B = ((name, INTEGER, True, 1, []) for name in "nab")
PAIRING = ("pairing", STRING, False, None, ["adjacent", "seeded"])
PRIVATE = ("private", BOOLEAN, False, None, [])
FORMAT = ("format", STRING, False, None, ["single", "double"])
ROUTES = [(name, INTEGER, False, 1, []) for name in "ab"]
COMMANDS = {
    "meet": [N, A, B, PAIRING, PRIVATE, FORMAT],
    "path": [N, A, PAIRING, PRIVATE, FORMAT],
    "bracket": [N, *ROUTES, PAIRING, PRIVATE, FORMAT],
    "draw": [
        ("file", ATTACHMENT, False, None, []),
        PAIRING,
        ("shuffle", BOOLEAN, False, None, []),
        ("protect", INTEGER, False, 0, []),
        ("lot", INTEGER, False, 0, []),
        ("players", STRING, False, None, []),
        FORMAT,
        ("title", STRING, False, None, []),
        ("third_place", BOOLEAN, False, None, []),
        ("online", BOOLEAN, False, None, []),
    ],
}


def declared(option):
    choices = [choice["value"] for choice in option.get("choices", [])]
    return option["name"], option["type"], option["required"], option.get("min_value"), choices


@pytest.mark.parametrize(("name", "released"), COMMANDS.items())
async def test_a_command_keeps_its_options_and_gains_only_optional_ones(server, name, released):
    await until(lambda: server.commands)
    command = server.commands[name]
    kept, added = command["options"][: len(released)], command["options"][len(released) :]
    assert [declared(option) for option in kept] == released
    assert not any(option["required"] for option in added)
    assert not any("max_value" in option for option in kept)
    assert (command["contexts"], command["integration_types"]) == ([0, 1, 2], None)
    assert command["default_member_permissions"] is None


async def test_the_message_command_keeps_its_name(server):
    await until(lambda: server.commands)
    assert server.commands["Draw a bracket"]["type"] == 3


def stored_post(ids, files):
    row = [{"type": 2, "style": 1, "label": id_, "custom_id": id_} for id_ in ids]
    body = {"content": "A draw", "components": [{"type": 1, "components": row}]}
    return Message(private=False, thinking=False, body=body, files=files)


async def test_stored_format_1(server):
    ids = ["draw:1:seeded:meet", "draw:1:seeded:path", "draw:1:adjacent:meet"]
    post = stored_post(ids, {"draw.txt": b"name\n1. FC Ulm\nBYE, Ida\n\xea\xb0\x80\xeb\x9e\x8c\n"})

    async def answer(id_, *typed):
        return (await server.submit(await server.press(post, id_), *typed)).reply.text

    assert (await answer(ids[0], "name", "가람")).startswith("**Round 1** of 2: name and 가람")
    assert (await answer(ids[1], "BYE, Ida")).endswith("1\\. FC Ulm\nRound 2 (final): name, 가람")
    assert (await answer(ids[2], "name", "가람")).startswith("**Round 2** of 2")


FORMAT_2 = (
    b'{"version":2,"title":"Cup","format":"double","pairing":"adjacent",'
    b'"lot":{"number":5,"random":true,"protect":1},"author":"77","language":"en",'
    b'"columns":[["name","Name"]],"left_out":["Cup",2],"draw_sheet":true,'
    b'"players":[{"name":"Ida","team":"Owls","members":["88"]},null,'
    b'{"name":"Max","team":null,"members":[]},{"name":"\\uac00\\ub78c","team":null,"members":[]}],'
    b'"changes":[["withdrew",3],["added",3,{"name":"Zed","team":null,"members":[]}],["won",4]]}'
)


async def test_stored_format_2(server):
    ids = [
        "draw:2:meet",
        "draw:2:path",
        "draw:2:results:77:3.e623092c",
        "draw:2:change:77:3.e623092c",
    ]
    post = stored_post(ids, {"draw.json": FORMAT_2})
    opened = await server.press(post, ids[0])
    assert "Zed and Ida" in (await server.submit(opened, "zed", "ida")).reply.text
    assert "(winners' final): 가람" in (await server.press(post, ids[1], user=88)).reply.text
    results = await server.press(post, ids[2], user=77)
    await server.submit(results, tapped=["Ida"])
    assert list(post.files) == ["bracket.png", "draw.bracket"]
    old, new = json.loads(FORMAT_2), record(post)
    assert changes(post) == [*(it[:2] for it in old.pop("changes")), ["won", 1]]
    assert new.items() >= (old | {"version": 5}).items()
    opened = await server.press(post, ids[3], user=77)  # from a client that has not caught up
    assert "Saved" in (await server.submit(opened, withdraw="Zed")).reply.text


MID_EVENT = (
    b'{"version":2,"title":"Cup","format":"double","pairing":"seeded",'
    b'"lot":{"number":7,"random":false,"protect":2},"author":"77","language":"en",'
    b'"columns":[],"left_out":[],"draw_sheet":false,"players":['
    b'{"name":"Ida","team":"Owls","members":["81"]},{"name":"Max","team":"Owls","members":[]},'
    b'{"name":"Zed","team":null,"members":[]},{"name":"Una","team":null,"members":[]},'
    b'{"name":"Bo","team":null,"members":["85"]},{"name":"Cy","team":null,"members":[]}],'
    b'"changes":[["added",7,{"name":"Di","team":null,"members":[]}],'
    b'["won",5],["won",2],["won",6],["withdrew",3],["won",5]]}'
)


async def test_a_format_2_post_in_mid_event_plays_on_to_its_champion(server):
    ids = ["draw:2:path", "draw:2:results:77:6.17072d46"]
    post = stored_post(ids, {"draw.json": MID_EVENT, "draw.txt": b"never read"})
    assert "Bo" in (await server.press(post, ids[0], user=85)).reply.text
    await server.submit(await server.press(post, ids[1], user=77), tapped=["Cy", "Ida"])
    assert ready(post) == ["Match 7 (losers): #2 Max v Una", "Match 10: Bo v Cy"]
    for winners in (["Una", "Bo"], ["Ida"], ["Cy"], ["Bo"]):
        await server.submit(await server.press(post, "Results", user=77), tapped=winners)
    assert "**Bo** is the champion" in post.text and "lot **7**" in post.text


FORMAT_3 = (
    b'{"version":3,"title":"Cup","format":"single","pairing":"seeded","third_place":true,'
    b'"lot":null,"author":"77","copy":false,"online":true,"language":"en","columns":[],'
    b'"left_out":[],"draw_sheet":false,"players":[{"name":"Ida","team":null,"members":["81"]},'
    b'{"name":"Max","team":null,"members":["82"]},{"name":"Zed","team":null,"members":["83"]},'
    b'{"name":"Una","team":null,"members":["84"]},{"name":"Bo","team":null,"members":["85"]},'
    b'{"name":"Cy","team":null,"members":[]}],"log":[["10008","84",["won",4,5,1]],'
    b'["10020","77",["reopened",0]],["10032","85",["won",5,4,1]],["10044","77",["withdrew",2]],'
    b'["10055","77",["undid",3]],["10066","77",["renamed",6,"Cy Roth"],'
    b'["added",7,{"name":"Di","team":null,"members":[]}]]],'
    b'"pinged":[[1,"84"],[1,"85"],[2,"82"],[3,"83"],[4,"81"],[4,"84"],[4,"85"]]}'
)
RESULTS_3, CHANGE_3 = "draw:3:results:77:7.f0beff39", "draw:3:change:77:7.f0beff39"


def format_3_post():
    ids = ["draw:3:meet", "draw:3:path", RESULTS_3, CHANGE_3, "draw:3:full"]
    return stored_post(ids, {"draw.bracket": FORMAT_3})


async def test_a_format_3_post_in_mid_event_plays_on_to_its_standings(server):
    post = format_3_post()
    opened = await server.press(post, "draw:3:meet", user=81)
    assert "Ida and Cy Roth meet in the final" in (await server.submit(opened, "cy")).reply.text
    assert "against Ida" in (await server.press(post, "draw:3:path", user=85)).reply.text
    assert "bracket.pdf" in (await server.press(post, "draw:3:full")).reply.files
    await server.submit(await server.press(post, RESULTS_3, user=77), tapped=["Di", "Zed", "Ida"])
    old, new = json.loads(FORMAT_3), record(post)
    assert new["log"][:-1] == old["log"]
    assert all(new[key] == old[key] for key in old.keys() - {"version", "log", "pinged"})
    for winners in (["Di"], ["Bo", "Di"]):
        await server.submit(await server.press(post, "Results", user=77), tapped=winners)
    assert "**Di** is the champion.\n**2nd** Ida\n**3rd** Bo\n**4th** Zed\n" in post.text


async def test_a_format_3_post_calls_nobody_twice(server, clock):
    post = format_3_post()
    for user, winner in ((82, "Max"), (83, "Zed")):
        await server.submit(await server.press(post, RESULTS_3, user=user), winner=winner)
    await server.submit(await server.press(post, "Results", user=77), reopen="Bo v Una")
    await asyncio.sleep(200)
    assert [(it.text.splitlines()[1:-1], it.pinged) for it in server.channel] == [
        (["Quarter-final: Max beat Di · reported by Max"], set()),
        (
            [
                "Quarter-final: Zed beat Cy Roth · reported by Zed",
                *("**Play now**", "Semi-final: <@82> v <@83>"),
            ],
            {82, 83},
        ),
        (
            [
                "Reopened: Quarter-final: Bo beat Una · by <@77>",
                "**Called off:** Semi-final: <@81> v Bo",
                *("**Play now**", "Quarter-final: <@84> v <@85>"),
            ],
            {81, 84, 85},
        ),
    ]


def test_a_saved_format_3_file_carries_on(terminal, tmp_path):
    (file := tmp_path / "cup.bracket").write_bytes(FORMAT_3)
    assert terminal("draw", file, "--undo", "--won", "Zed", "--save", file)[0] == 0
    assert json.loads(terminal("draw --json", file)[1])["ready"] == [[1, 5], [2, 3]]


FORMAT_4 = (
    b'{"version":4,"title":"Cup","format":"double","pairing":"seeded","third_place":false,'
    b'"lot":null,"author":"77","copy":false,"online":true,"language":"en","columns":[],'
    b'"left_out":[],"draw_sheet":false,"players":[{"name":"Ida","team":null,"members":["81"]},'
    b'{"name":"Max","team":null,"members":["82"]},{"name":"Zed","team":null,"members":["83"]},'
    b'{"name":"Una","team":null,"members":["84"]},{"name":"Bo","team":null,"members":["85"]},'
    b'{"name":"Cy","team":null,"members":[]}],"log":[["10008","84",["won",4,5,1]],'
    b'["10022","77",["reopened",0],["won",5,4,1]],["10038","77",["renamed",6,"Cy Roth"],'
    b'["added",7,{"name":"Di","team":null,"members":["87"]}]],["10054","83",["won",3,6,3]]],'
    b'"told":[["1798282939813132",[[1,4,5],[3,3,6]],[],[],null],'
    b'["1798282939991057",[[6,1,4]],[[1,4,5]],[],null],'
    b'["1798282940052415",[[6,1,5]],[[6,1,4]],[],null],'
    b'["1798282940108573",[[2,2,"Di"]],[],[],null],["1798282940172307",[],[[3,3,6]],[],null]]}'
)
RESULTS_4, CHANGE_4 = "draw:4:results:77:6.ae5006f3", "draw:4:change:77:6.ae5006f3"
# These are the ids of its calls: round 1, Ida v Una, Ida v Bo, and Max v Di.
CALLS_4 = "1798282939813132", "1798282939991057", "1798282940052415", "1798282940108573"


def format_4_post(server):
    """Returns the post and its four calls."""
    ids = ["draw:4:meet", "draw:4:path", RESULTS_4, CHANGE_4, "draw:4:full"]
    post = stored_post(ids, {"draw.bracket": FORMAT_4})
    server.messages[post.id] = post
    return post, [stored_post([f"draw:4:report:{post.id}:{it}"], {}) for it in CALLS_4]


async def under_call(server, call, user):
    return await server.press(call, next(iter(call.buttons)), user=user)


async def test_a_format_4_post_in_mid_event_plays_on_to_its_standings(server):
    post, _ = format_4_post(server)
    opened = await server.press(post, "draw:4:meet", user=81)
    answer = (await server.submit(opened, "di")).reply.text
    assert "Ida and Di meet in the winners' final" in answer
    assert "against Ida" in (await server.press(post, "draw:4:path", user=85)).reply.text
    assert "bracket.pdf" in (await server.press(post, "draw:4:full")).reply.files
    await server.submit(await server.press(post, RESULTS_4, user=77), tapped=["Di", "Ida"])
    old, new = json.loads(FORMAT_4), record(post)
    assert new["log"][:-1] == old["log"] and names(post) == [it["name"] for it in old["players"]]
    assert all(new[key] == old[key] for key in old.keys() - {"version", "log", "told", "players"})
    results = "Di > Zed, Max > Cy, Zed > Una, Max > Bo, Max > Zed, Di > Ida, Ida > Max, Di > Ida"
    opened = await server.press(post, "Results", user=77)
    await server.submit(opened, winners=results.replace(", ", "\n"))
    assert "**Di** is the champion.\n**2nd** Ida\n**3rd** Max\n**4th** Zed\n" in post.text


async def test_the_calls_of_a_format_4_post_take_reports_and_nobody_is_called_twice(server, clock):
    post, calls = format_4_post(server)
    assert "Bo beat Una" in (await under_call(server, calls[0], 84)).reply.text
    assert "called off" in (await under_call(server, calls[1], 81)).reply.text
    await server.submit(await under_call(server, calls[3], 87), winner="Max")
    await asyncio.sleep(200)
    (told,) = server.channel
    assert told.text.splitlines()[:-1] == [
        *("**Cup**", "Winners' round 1: Max beat Di · reported by Di", "**Play now**"),
        *("Losers' round 1: <@87> v Cy Roth", "Winners' semi-final: <@82> v <@83>"),
    ]
    await server.submit(await under_call(server, calls[2], 81), winner="Ida")
    assert changes(post)[6:] == [["won", 2], ["won", 1]]


@pytest.mark.parametrize(
    ("id_", "user", "fields", "made"),
    [
        (RESULTS_4, 77, {"tapped": ["7"], "reopen": "3"}, [["reopened", 5], ["won", 7]]),
        (RESULTS_4, 77, {"winners": "Bo 2-1 Ida"}, [["won", 5]]),
        (RESULTS_4, 81, {"winner": "5"}, [["won", 5]]),
        (RESULTS_4 + ":{post}", 87, {"winner": "7"}, [["won", 7]]),
        (
            CHANGE_4,
            77,
            {"withdraw": "Max", "add": "Ed", "members": [], "rename": "Bo > Bob", "other": []},
            [["withdrew", 2], ["renamed", 5], ["added", 2]],
        ),
        (CHANGE_4, 77, {"other": ["undo", "offline"]}, [["undid", 5], ["online", False]]),
    ],
)
async def test_a_form_that_a_format_4_post_had_open(server, id_, user, fields, made):
    post, calls = format_4_post(server)
    source = calls[3] if "{post}" in id_ else post
    custom_id = f"{id_.format(post=post.id)}#10065"
    sent = await server.submit_unopened(source, custom_id, fields, user=user)
    assert sent.reply.text.startswith("**Saved.**") and changes(post)[6:] == made


@pytest.mark.parametrize(("online", "retold"), [(True, []), (False, ["Zed beat Cy Roth"])])
async def test_a_format_4_result_that_was_never_called_is_told_only_if_offline(
    server, clock, online, retold
):
    stored = json.loads(FORMAT_4) | {"online": online}
    stored["told"] = [[id_, called[:1], *rest] for id_, called, *rest in stored["told"][:-1]]
    post = stored_post([CHANGE_4], {"draw.bracket": json.dumps(stored).encode()})
    await server.submit_unopened(post, CHANGE_4, {"other": ["online"]}, user=77)
    await asyncio.sleep(10)
    assert re.findall(r"\w+ beat [\w ]+\b", "".join(it.text for it in server.channel)) == retold


def test_a_saved_format_4_file_carries_on_and_is_drawn_anew(terminal, tmp_path):
    (file := tmp_path / "cup.bracket").write_bytes(FORMAT_4)
    assert terminal("draw", file, "--undo", "--won", "Di", "--save", file)[0] == 0
    assert json.loads(terminal("draw --json", file)[1])["ready"] == [[3, 6], [1, 5]]
    anew = json.loads(terminal("draw --json --redraw", file)[1])
    assert (anew["format"], anew["ready"]) == ("double", [[4, 5], [2, 7], [3, 6]])


FORMAT_5 = (
    b'{"version":5,"title":"Cup","format":"single","pairing":"seeded","third_place":true,'
    b'"lot":null,"author":"77","copy":false,"online":true,"language":"en","columns":[],'
    b'"left_out":[],"draw_sheet":false,"players":['
    b'{"name":"Owls","team":null,"members":["81","82"],"linked":true},'
    b'{"name":"Foxes","team":null,"members":["83","84"],"linked":true},'
    b'{"name":"Bats","team":null,"members":["85"],"linked":true},'
    b'{"name":"Elks","team":null,"members":["86"],"linked":true},'
    b'{"name":"Guests","team":null,"members":[]}],"log":[["100011","86",["won",4,5,1]],'
    b'["100027","77",["linked",3,"85","87"],'
    b'["added",6,{"name":"di","team":null,"members":["88"]}]],["100043","87",["won",3,6,3]]],'
    b'"told":[["1798544081973038",[[1,4,5,"86"],[5,2,3,"83","84","85"]],[],[],null],'
    b'["1798544081997394",[[4,1,4,"81","82","86"]],[[1,4,5,4]],[],null],'
    b'["1798544082027742",[[3,3,"di","85","87","88"]],[],[[5,2,3]],null],'
    b'["1798544082052504",[[5,2,3,"83","84","85","87"]],[[3,3,"di",3]],[],null]]}'
)
RESULTS_5 = "draw:4:results:77:4.8e844107"


async def test_a_format_5_post_with_linked_teams_plays_on_to_its_standings(server, clock):
    post = stored_post(["draw:4:path", RESULTS_5], {"draw.bracket": FORMAT_5})
    server.messages[post.id] = post
    call = stored_post([f"draw:4:report:{post.id}:1798544082052504"], {})
    assert "against Foxes" in (await server.press(post, "draw:4:path", user=87)).reply.text
    await server.submit(await server.press(post, RESULTS_5, user=82), winner="Owls")
    await asyncio.sleep(5)
    await server.submit(await under_call(server, call, 87), winner="Bats")
    await asyncio.sleep(5)
    assert [line for it in server.channel for line in it.text.splitlines() if " v " in line] == [
        "Third-place match: Elks (<@86>) v Foxes (<@83> / <@84>)",
        "Final: Owls (<@81> / <@82>) v Bats (<@85> / <@87>)",
    ]
    await server.submit(await server.press(post, "Results", user=77), tapped=["Elks", "Bats"])
    assert "**Bats** is the champion.\n**2nd** Owls\n**3rd** Elks\n**4th** Foxes\n" in post.text
    old, new = json.loads(FORMAT_5), record(post)
    assert (new["log"][:3], new["told"][:4]) == (old.pop("log"), old.pop("told"))
    assert new.items() >= old.items()


async def test_a_sheet_of_linked_teams_is_stored_as_format_5_has_it(server):
    for id_, username in enumerate(["ida_b", "maxr", "zed.z", "unal", "bo_t", "cym"], 81):
        server.add_person(username, id_=id_)
    sheet = 'Team,Discord\nOwls,"ida_b, maxr"\nFoxes,"zed.z, unal"\nBats,bo_t\nElks,cym\nGuests,'
    post = await posted(server, sheet, online=True)
    assert record(post)["players"] == json.loads(FORMAT_5)["players"]


def test_only_takes_any_value_of_a_column_and_needs_every_column(players):
    sheet = "name,class,paid\nIda,A,yes\nMax,B,yes\nZed,C,yes\nUna,A,no"
    chosen = players(sheet, "--only CLASS=a --only 2=B --only paid=yes")
    assert chosen == [("Ida", None), ("Max", None)]


COMMON = "--pairing seeded --format double --json --lang ko"


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--lang ko meet",
        f"meet 16 8 9 {COMMON}",
        f"path 16 8 {COMMON}",
        f"bracket 16 8 9 -o a.png --output a.pdf {COMMON}",
        f"draw F --title T --shuffle --protect 1 --lot 2 -o a.png --meet A B {COMMON}",
        "draw F --name 1 --name 2 --partner 3 --team 4 --seed 5 --rating 6 --header --no-header",
        "draw F --won A --withdraw B --add C --undo --save OUT --path A --output a.png",
        "draw F --third-place --sheet S --encoding cp1250 --rename A B --reopen 1",
        "draw F --redraw --only A=B --only C=D",
    ],
)
def test_terminal_arguments(arguments):
    assert parser().parse_known_args(arguments.split())[1] == []


def has_all_of(document, released):
    """Keys may have been added, at any depth."""
    if isinstance(released, dict):
        return all(key in document and has_all_of(document[key], released[key]) for key in released)
    if isinstance(released, list):
        return len(document) == len(released) and all(map(has_all_of, document, released))
    return document == released and type(document) is type(released)


SEMIS_PLAYED = "--won ida --won max --won zed --won max"
JSON = {
    "meet 16 8 9": '{"round": 4, "rounds": 4, "paths": [[8, 4, 2, 1], [9, 5, 3, 2]]}',
    "meet 5 1 7": '{"round": -1, "rounds": 3, "paths": [], "reason": "no_such_player"}',
    "meet 4 1 4 --format double": """{"round": 1, "rounds": 2, "paths": [[1], [2]],
        "losers": {"first": null, "rematch": 2}}""",
    "path 2 1": '{"rounds": [{"round": 1, "count": 1, "opponents": [2]}]}',
    "path 2 2 --format double": """{
        "rounds": [{"round": 1, "count": 1, "opponents": [1], "drops_to": null}],
        "projected": {"place": 2, "matches": [
            {"side": "winners", "round": 1, "opponent": 1},
            {"side": "final", "round": 1, "opponent": 1}]}}""",
    "bracket 2 --format double": """{"matches": [
        {"id": 1, "side": "winners", "round": 1, "slots": [{"seed": 1}, {"seed": 2}]},
        {"id": 2, "side": "final", "round": 1, "slots": [{"winner": 1}, {"loser": 1}]}]}""",
    "draw mid.json": """{"pairing": "seeded", "lot": 7, "format": "double", "title": "Cup",
        "ready": [[2, 6], [1, 7]], "champion": null,
        "players": [{"number": 1, "name": "Ida", "team": "Owls"}, {}, {}, {}, {}, {},
            {"number": 7, "name": "Di", "team": null}]}""",
    "draw mid.json --undo": '{"ready": [[1, 5], [2, 6]]}',
    "draw mid.json --meet ida bo": """{"round": 1, "rounds": 2, "paths": [], "side": "final",
        "losers": {"first": null, "rematch": 4}}""",
    "draw mid.json --meet ida zed": '{"round": -1, "rounds": 3, "paths": [], "reason": "out"}',
    "draw mid.json --path zed": '{"rounds": [], "projected": null, "reason": "out"}',
    "draw mid.json --path una": """{"projected": {"place": 4}, "rounds": [
        {"round": 2, "count": 2, "opponents": [2, 6], "drops_to": null, "side": "losers"},
        {"round": 3}, {"round": 4}, {"round": 1, "side": "final"}]}""",
    "draw cup.bracket": """{"third_place": true, "ready": [[2, 7], [3, 6], [1, 5]],
        "standings": [{"place": 5, "number": 4}]}""",
    f"draw cup.bracket {SEMIS_PLAYED} --meet ida bo": '{"round": -1, "reason": "apart"}',
    f"draw cup.bracket {SEMIS_PLAYED} --meet zed bo": """{"round": 1, "rounds": 1, "paths": [],
        "side": "third_place"}""",
    f"draw cup.bracket {SEMIS_PLAYED} --path bo": """{"rounds": [
        {"round": 1, "count": 1, "opponents": [3], "side": "third_place"}]}""",
}


@pytest.mark.parametrize("command", JSON)
def test_json_keys(terminal, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mid.json").write_bytes(MID_EVENT)
    (tmp_path / "cup.bracket").write_bytes(FORMAT_3)
    assert has_all_of(json.loads(terminal(f"{command} --json")[1]), json.loads(JSON[command]))


def test_settings(monkeypatch):
    settings = {"DISCORD_TOKEN": "t", "LOG_LEVEL": "error", "SHARD_COUNT": "4", "SHARD_IDS": "1,3"}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert load_settings() == Settings("t", "ERROR", 4, (1, 3))


async def test_a_moderator_can_edit_a_post_whose_record_names_no_author(server):
    files = {"draw.json": MID_EVENT.replace(b'"author":"77"', b'"author":null')}
    post = stored_post(ids := ["draw:2:results:0:6.17072d46"], files)
    opened = await server.press(post, ids[0], permissions=1 << 13)  # That is Manage Messages.
    assert "Cy beat" in (await server.submit(opened, tapped=["Cy"])).reply.text
