"""Helpers for reading a response's HTML and context."""

import json

import html5lib

HOSTILE_TEXT = "Odd \"'><xss onxss=1></title></textarea></script>]]>{0}{{7}}%s&lt;"


def parse_html(response):
    """Return the root element of a page or fragment. Any parse error fails the test."""
    parser = html5lib.HTMLParser(namespaceHTMLElements=False)
    is_document = response.text.lstrip().lower().startswith("<!doctype")
    root = (parser.parse if is_document else parser.parseFragment)(response.text)
    assert parser.errors == []
    return root


def get_text(element):
    """Return the text of `element` and its descendants, with whitespace collapsed."""
    return " ".join("".join(element.itertext()).split())


def assert_no_injected_markup(root, url):
    """Assert that `HOSTILE_TEXT` created no element or attribute, and is intact in any JSON-LD."""
    for element in root.iter():
        assert "xss" not in f"{element.tag} {list(element.attrib)}", url
        if element.tag == "script" and element.text:
            assert json.loads(element.text)["name"] == HOSTILE_TEXT


def get_card_titles(cards):
    return [card.item.title for card in cards]


def get_counts_by_label(links):
    return {link.label: link.count for link in links}
