"""A page of HTML that needs no kernel and no network, and is light or dark as the system is."""

import json
from html import escape

from ttt.drawing.colours import theme_css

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
.ttt.ttt-no-scripts {{
  box-sizing: border-box; min-height: 40px; margin: 0; padding: 10px 2vw;
  font: 14px/20px sans-serif; color: var(--ttt-ink); background: var(--ttt-glow);
}}
.ttt-has-scripts .ttt-no-scripts {{ display: none; }}
html:not(.ttt-has-scripts) :is(button, [type="range"]) {{ opacity: 0.45; pointer-events: none; }}
{css}</style>
<script>
document.documentElement.classList.add("ttt-has-scripts");
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
(dark.onchange = () => document.documentElement.classList.toggle("theme-dark", dark.matches))();
</script>
<body class="ttt-page">
{notice}{body}
<script type="module">
{script}
</script>
</html>
"""
# Not a <noscript>, which stays hidden where a site's policy is what blocks the scripts.
NO_SCRIPTS = (
    '<p class="ttt ttt-no-scripts">Scripts are off, so the buttons do nothing. In JupyterLab, '
    "click <b>Trust HTML</b> above. Elsewhere, download this file and open it in a browser.</p>\n"
)


def page(title: str, body: str, css: str = "", script: str = "") -> str:
    """`body` is HTML, inside an element of class ttt. It is what shows where scripts are off."""
    notice, css = NO_SCRIPTS if script else "", theme_css() + css
    return PAGE.format(title=escape(title), css=css, notice=notice, body=body, script=script)


def as_script(data: object) -> str:
    """JSON in which no text can end the script that holds it."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return text.replace("</", "<\\/").replace("<!", "\\u003c!")
