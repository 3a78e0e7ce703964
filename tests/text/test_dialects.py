"""Front matter and the dialects of site generators leave the prose as a clean file has it."""

import pytest

from text.annotated import prose

FRONT_MATTER = {
    "YAML": "---\ntitle: Hidden\n\ntags:\n  - a\n---\n",
    "YAML that ends in dots": "---\ntitle: Hidden\n...\n",
    "invalid YAML": "---\ntitle: a: [b\nnot yaml at all\n---\n",
    "empty": "---\n---\n",
    "after a blank line": "\n---\n\ntitle: Hidden\n---  \n",
    "after a byte-order mark": "\ufeff---\ntitle: Hidden\n---\n",
    "TOML": '+++\ntitle = "Hidden"\n+++\n',
    "invalid TOML": '+++\ntitle = "Hidden\n+++\n',
}

CASES = {
    "thematic breaks at the start": ("---\n\nOne.\n\n---\n\nTwo.", ["One.", "Two."]),
    "a heading between thematic breaks": ("---\n\n# One\n\n---\n\nTwo.", ["One", "Two."]),
    "front matter left open": ("---\nx: y\n\nOne here.\n\n---\n\nTwo.", ["x: y", "One here.", "Two."]),
    "MDX statements": (
        'import A from "./a"\nimport {\n  b,\n} from "b";\nexport const meta = {\n  a: "Hidden"\n}\n\nText.',
        ["Text."],
    ),
    "prose that starts like MDX": (
        "import duties rose.\n\nexport default settings first.",
        ["import duties rose.", "export default settings first."],
    ),
    "an export that ends a fence": ("```js\nexport const a = 1\n```\nText.\n\n```\nb\n```", ["Text."]),
    "MDX children": (
        '<Tabs>\n  <Tab title="a > b" style={{a: 1}}>\n    One.\n\n    Two.\n  </Tab>\n</Tabs>\n\n    code',
        ["One.", "Two."],
    ),
    "MDX tags over several lines": (
        '<Card\n  title="Hidden"\n  icon={<Icon />}\n/>\n\n<Ui.Note\n  kind="Hidden"\n>\n  Text.\n</Note>',
        ["Text."],
    ),
    "MDX in a line": ("Hi {user.name}, {/* hidden */} see <Tip at={[1, 2]}>this</Tip>.", ["Hi §, see this."]),
    "an MDX comment of two paragraphs": ("{/* one\n\ntwo */}\n\nText.", ["Text."]),
    "Hugo shortcodes": ('See {{< ref "a_b_.md" >}} and {{% tip %}}this{{% /tip %}}.', ["See § and §this§."]),
    "a Hugo shortcode over several lines": ('{{< figure\n  caption="Hidden"\n>}}\n\nText.', ["§", "Text."]),
    "Hugo code": ("{{< highlight go >}}\none\n\ntwo\n{{< /highlight >}}\n\nText.", ["Text."]),
    "Liquid": ("A {{ a | b }} b {% if c %}d{% endif %} {% comment %}e{% endcomment %}", ["A § b §d§ §"]),
    "Liquid code": ("{% highlight ruby %}\none\n\ntwo\n{% endhighlight %}\n\nText.", ["Text."]),
    "Liquid raw, which is still shown": ("{% raw %}\nText.\n{% endraw %}", ["§ Text. §"]),
    "kramdown attributes": ("Text.\n{: .lead }", ["Text. §"]),
    "an admonition": (
        '!!! note "Title"\n    One.\n\n    ```\n    code\n    ```\n\n    Two.\n\nThree.\n\n    code',
        ["One.", "Two.", "Three."],
    ),
    "folded admonitions and tabs": ('???+ tip\n\tOne.\n\n=== "Linux"\n\n    Two.', ["One.", "Two."]),
    "an admonition in a list": ("- One.\n\n    !!! note\n        Two.", ["One.", "Two."]),
    "a shout": ("!!! Do not run this twice !!!", ["!!! Do not run this twice !!!"]),
    "colon fences": (
        ":::note Title\nOne.\n:::\n\n- Two.\n  :::tip\n  Three.\n  :::",
        ["One.", "Two.", "Three."],
    ),
    "footnotes": ("A claim.[^a]\n\n[^a]: One.\n\n    Two.", ["A claim.", "One.", "Two."]),
    "wiki links": ("See [[Otters]], [[a/b|this]] and ![[c.png]].", ["See Otters, this and §."]),
    "non-breaking spaces": ("#\xa0One\n-\xa0Two\xa0three\n\xa0\nFour", ["One", "Two three", "Four"]),
    "an indent of non-breaking spaces": ("\xa0\xa0\xa0\xa0Text.", ["Text."]),
    "a stray opener": ("$$\n\nOne.\n\n```\n$$\n```\n\nTwo.", ["$$", "One.", "Two."]),
}

LINE_ENDS = pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])


@LINE_ENDS
@pytest.mark.parametrize("front_matter", FRONT_MATTER.values(), ids=FRONT_MATTER)
def test_front_matter_is_not_prose(front_matter, line_end):
    source = front_matter + "One.\n\n---\n\nTwo.\n\n---\n"
    assert prose(source.replace("\n", line_end)) == ["One.", "Two."]


@LINE_ENDS
@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_dialect(source, expected, line_end):
    assert prose(source.replace("\n", line_end)) == expected
