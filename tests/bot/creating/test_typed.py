"""What is typed into /draw's `players` option posts at once only if it has one meaning."""

import pytest

from tests.bot.journeys import links, names, shown


@pytest.fixture
def typing(server, with_mentions):
    """Runs /draw with a text in which `@Ann` stands for a mention of her."""

    async def reply_to(text, **options):
        return (await server.ask("draw", players=with_mentions(text), **options)).messages[0]

    return reply_to


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@Ann @Bob @Cy and @Di", "Ann|Bob|Cy|Di"),
        ("@Ann, @Bob, @Cy and @Di", "Ann|Bob|Cy|Di"),
        ("@Ann; @Bob; @Cy AND @Di.", "Ann|Bob|Cy|Di"),
        ("@Ann, Andy Rand, @Cy, and @Di", "Ann|Andy Rand|Cy|Di"),
        ("Players: @Ann @Bob and @Cy", "Ann|Bob|Cy"),
        ("@Ann and @Bob", "Ann|Bob"),
        ("@Ann and @Bob, @Cy and @Di", "Ann and Bob|Cy and Di"),
        ("Ann and Bob, Cy, Di", "Ann and Bob|Cy|Di"),
        ("Ann and Bob, Cy, Di and Ed", "Ann and Bob|Cy|Di and Ed"),
        ("Ann, Bob, Cy & Di", "Ann|Bob|Cy & Di"),
        ("Re:Zero, Bob, Sandy", "Re:Zero|Bob|Sandy"),
        ("EU: Ann, NA: Bob", "EU: Ann|NA: Bob"),
        ("Ann, NA: Bob", "Ann|NA: Bob"),
    ],
)
async def test_a_list_with_one_meaning_posts_at_once(typing, text, expected):
    assert names(await typing(text)) == expected.split("|")


async def test_the_last_two_mentions_are_each_linked(typing):
    assert list(map(len, links(await typing("@Ann, @Bob, @Cy and @Di", online=True)))) == [1] * 4


@pytest.mark.parametrize(
    ("text", "unclear"),
    [
        ("Ann, Bob, Cy and Di", "Cy and Di"),
        ("Ann, Bob, Cy, and Di", "and Di"),
        ("@Ann & @Bob, @Cy and @Di", "Cy and Di"),
        ("Ed / Fi, @Cy and @Di", "Cy and Di"),
        ("@Ann @Bob @Cy and Gary", "and Gary"),
        ("@Ann @Bob and @Cy @Di", "and"),
        ("@Ann @Bob @Cy & @Di", "&"),
        ("Ann and Bob, Cy and Di, and Ed and Fi", "and Ed and Fi"),
        ("Players: Ann, Bob, Cy and Di", "Cy and Di"),
        ("Players: Ann, Bob", "Players: Ann"),
        ("Players: @Ann, @Bob", "Players: Ann"),
    ],
)
async def test_a_list_with_two_meanings_gets_the_preview(server, typing, text, unclear):
    preview = await typing(text, title="Cup")
    assert preview.private and server.channel == [] and "Title: Cup" in preview.text
    assert any(line.startswith(f"I read this as one player: {unclear}.") for line in shown(preview))
    assert unclear in names((await server.press(preview, "Post")).messages[0])


async def test_an_unclear_list_is_put_right_in_edit(server, typing):
    preview = await typing("Ann, Bob, Cy and Di")
    await server.submit(await server.press(preview, "Edit"), players="Ann\nBob\nCy\nDi")
    assert "as one player" not in preview.text
    assert names((await server.press(preview, "Post")).reply) == ["Ann", "Bob", "Cy", "Di"]
