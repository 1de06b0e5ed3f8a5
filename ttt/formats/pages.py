"""A page of HTML that needs no kernel and no network, and is light or dark as the system is."""

import json
from html import escape

from ttt.formats.colours import theme_css

# The page stands in for Jupyter's theme, and follows the system's.
PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
.theme-dark {{ --jp-ui-font-color0: white; --jp-layout-color0: #111; color-scheme: dark; }}
body {{ margin: 0; background: var(--jp-layout-color0, white); }}
button {{ border: 0; font: inherit; cursor: pointer; }}
{css}</style>
<script>
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
(dark.onchange = () => document.documentElement.classList.toggle("theme-dark", dark.matches))();
</script>
<body class="ttt-page">
{body}
<script type="module">
{script}
</script>
</html>
"""


def page(title: str, body: str, css: str = "", script: str = "") -> str:
    """`body` is HTML, inside an element of class ttt."""
    return PAGE.format(title=escape(title), css=theme_css() + css, body=body, script=script)


def as_script(data: object) -> str:
    """JSON in which no text can end the script that holds it."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", "<\\/").replace("<!", "\\u003c!")
