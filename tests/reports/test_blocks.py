from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from harmtrack.reports.blocks import Command, Heading, Items, Table, to_html


@settings(max_examples=500)
@given(st.text("a1 .)#-+=*_`~|\\<>&;![](:$", min_size=1).filter(str.strip))
@example("<img src=x onerror=alert(1)> &amp; ![a](b) [c](d)")
@example("1. first")
@example("---")
@example("    indented #")
def test_any_text_stays_the_same_text_in_html(text):
    blocks = [text, Heading(text), Items("title", [text]), Table(["x"], [[text]]), Command(text)]
    page = ElementTree.fromstring(f"<div>{to_html(blocks)}</div>")
    assert [element.tag for element in page] == ["p", "h2", "p", "ul", "table", "pre"]
    for path in ("p", "h2", "ul/li", "table/tbody/tr/td", "pre/code"):
        assert (page.findtext(path).strip(), len(page.find(path))) == (text.strip(), 0)
