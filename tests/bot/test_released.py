"""What users rely on, with values taken from each release. Add to these; never change one."""

import pytest

from tests.standin.exchange import Message
from tests.standin.server import until

STRING, INTEGER, BOOLEAN, ATTACHMENT = 3, 4, 5, 11
# Name, type, whether it is required, least value, choices.
N, A, B = ((name, INTEGER, True, 1, []) for name in "nab")
PAIRING = ("pairing", STRING, False, None, ["adjacent", "seeded"])
PRIVATE = ("private", BOOLEAN, False, None, [])
COMMANDS = {
    "meet": [N, A, B, PAIRING, PRIVATE],
    "path": [N, A, PAIRING, PRIVATE],
    "bracket": [N, ("a", INTEGER, False, 1, []), ("b", INTEGER, False, 1, []), PAIRING, PRIVATE],
    "draw": [
        ("file", ATTACHMENT, False, None, []),
        PAIRING,
        ("shuffle", BOOLEAN, False, None, []),
        ("protect", INTEGER, False, 0, []),
        ("lot", INTEGER, False, 0, []),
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


def stored_post(ids, files):
    row = [{"type": 2, "style": 1, "label": id_, "custom_id": id_} for id_ in ids]
    body = {"content": "A draw", "components": [{"type": 1, "components": row}]}
    return Message(private=False, body=body, files=files)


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
    assert (await server.submit(opened, "zed", "ida")).reply.text.startswith("**Grand final**")
    assert "(winners' final): 가람" in (await server.press(post, ids[1], user=88)).reply.text
    results = await server.press(post, ids[2], user=77)
    assert results.modal["custom_id"] == ids[2]
    await server.submit(results, tapped=["Ida"])
    assert post.files["draw.json"] == FORMAT_2.replace(b"4]]}", b'4],["won",1]]}')
    assert (await server.press(post, ids[3], user=77)).modal
