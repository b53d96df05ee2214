"""Markdown rendering of a review's text."""

import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewsite.pages.markdown import render_markdown
from sentiment.engine.highlights import TextSegment

ALLOWED_TAGS = {"p", "br", "em", "strong", "s", "a", "ul", "ol", "li", "blockquote", "mark"}
SYNTAX = [*"*_~[]()<>!\\`#-\"'& \n", "**", "\n\n", "1. ", "&amp;", "<b>", "http://a.example/"]
TEXTS = st.lists(st.sampled_from([*SYNTAX, "javascript:", "good", "é"]), max_size=25).map("".join)
SEGMENTS = st.builds(TextSegment, TEXTS, st.sampled_from(["", "positive"]))


def render_text(text):
    return render_markdown([TextSegment(text, "")]).strip()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* **b** ~~c~~", "<p><em>a</em> <strong>b</strong> <s>c</s></p>"),
        ("a\nb", "<p>a<br>\nb</p>"),
        ("> a", "<blockquote>\n<p>a</p>\n</blockquote>"),
        ("- a", "<ul>\n<li>a</li>\n</ul>"),
        (
            '[a](https://a.example/ "title")',
            '<p><a href="https://a.example/" rel="nofollow ugc noreferrer">a</a></p>',
        ),
        (
            "[a](https://a.example/)",
            '<p><a href="https://a.example/" rel="nofollow ugc noreferrer">a</a></p>',
        ),
    ],
)
def test_supported_syntax(text, expected):
    assert render_text(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[a](javascript:b)",
        "[a](data:text/html,b)",
        "[a](/settings/delete/)",
        "# 1 film",
        "f**k this s**t",
        "*** out of ****",
        "5* food, 2* service",
        "a_b_c",
        "`a`",
        "---",
        "* * *",
        "- - -",
        "+ acting",
        pytest.param("*a* " * 201 + "b", id="over the syntax limit"),
    ],
)
def test_unsupported_syntax_is_literal(text):
    assert render_text(text) == f"<p>{text}</p>"


def test_text_over_the_syntax_limit_keeps_escaping_line_breaks_and_highlights():
    segments = [TextSegment("<\n" * 201, ""), TextSegment("good", "positive")]
    expected = f'<p>{"&lt;<br>" * 201}<mark class="positive">good</mark></p>'
    assert render_markdown(segments).strip() == expected


def test_images_are_never_rendered():
    assert "<img" not in render_text("![a](https://a.example/b.png) <img src=x>")


def test_highlight_across_emphasis_is_split():
    segments = [
        TextSegment("Good start, ", ""),
        TextSegment("**not** good", "negative"),
        TextSegment(".", ""),
    ]
    assert render_markdown(segments).strip() == (
        '<p>Good start, <strong><mark class="negative">not</mark></strong>'
        '<mark class="negative"> good</mark>.</p>'
    )


@settings(max_examples=300)
@given(st.lists(SEGMENTS, max_size=3))
def test_output_is_well_formed_and_safe_and_highlights_change_no_text(segments):
    parser = html5lib.HTMLParser(strict=True, namespaceHTMLElements=False)
    root = parser.parseFragment(render_markdown(segments))
    for element in root.iterfind(".//*"):
        assert element.tag in ALLOWED_TAGS
        assert set(element.attrib) <= {"href", "rel", "class", "start"}
        assert element.get("href", "http://").startswith(("http://", "https://"))
    plain_segment = TextSegment("".join(segment.text for segment in segments), "")
    plain_root = parser.parseFragment(render_markdown([plain_segment]))
    assert "".join(root.itertext()) == "".join(plain_root.itertext())


@pytest.mark.parametrize("prefix", [">", "> ", "- ", "[", "*a ", "1. "])
@pytest.mark.parametrize("depth", [100, 3000])
def test_deep_nesting_loses_no_text(prefix, depth):
    assert "end" in render_text(prefix * depth + "end")


def test_pros_and_cons_keep_their_signs():
    assert render_text("+ acting\n- plot").split() == ["<p>+", "acting</p>", "<p>-", "plot</p>"]
