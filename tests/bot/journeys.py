"""What users do with a posted draw, a step at a time."""

import json

from tests.standin.gateway import REQUEST_MEMBERS
from tests.standin.server import refusal
from tests.standin.users import WHO

UNDO = ["Undo the last submission"]
CALL_AGAIN = ["Call the ready matches again"]


async def posted(standin, roster, **options):
    """Uploads a file, and presses Post or Carry on."""
    who = {key: value for key, value in options.items() if key in WHO}
    data = roster if isinstance(roster, bytes) else roster.encode()
    preview = (await standin.ask("draw", file=data, **options)).reply
    post = (await standin.press(preview, next(iter(preview.buttons)), **who)).messages[0]
    assert not post.private, post.text
    return post


async def pasted(standin, opened, *values, **fields):
    """Fills in /draw's form, and presses Post."""
    preview = (await standin.submit(opened, *values, **fields)).reply
    return (await standin.press(preview, "Post", **opened.who)).messages[0]


async def ask(standin, post, *typed, **who):
    """Presses the button that takes this many players, and fills in its form."""
    meet, path, *_ = post.buttons.values()
    opened = await standin.press(post, meet if len(typed) == 2 else path, **who)
    reply = (await standin.submit(opened, *typed)).reply
    assert reply.private
    return reply.text


async def organise(standin, post, button, **fields):
    reply = (await standin.submit(await standin.press(post, button), **fields)).reply
    assert reply.private
    return reply.text


def record(post):
    return json.loads(post.files["draw.bracket"])


def changes(post):
    """Each as its kind and first number."""
    return [change[:2] for _, _, *made in record(post)["log"] for change in made]


def names(post):
    """As first drawn."""
    return [player["name"] if player else "BYE" for player in record(post)["players"]]


def ready(post):
    return post.text.partition("**Ready to play**\n")[2].splitlines()


async def previewed(standin, text, **options):
    preview = (await standin.ask("draw", file=text.encode(), **options)).reply
    assert preview.private and preview.files.keys() <= {"links.txt"}
    return preview


async def edit_players(standin, preview, lines):
    await standin.submit(await standin.press(preview, "Edit"), players=lines)


def links(post):
    return [list(map(int, player["members"])) for player in record(post)["players"]]


def shown(message):
    """Returns the lines as Discord shows them, without the escapes."""
    return message.text.replace("\\", "").splitlines()


def warnings(message):
    return [line.removeprefix("⚠ ") for line in shown(message) if line.startswith("⚠")]


def fail_look_ups(standin, count):
    """That many get silence from the gateway, and then an error from the search."""
    standin.gateway.ignored_ops = [REQUEST_MEMBERS] * count
    standin.faults["search"] = [refusal(0, 503) for _ in range(count)]
