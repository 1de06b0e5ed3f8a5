"""A report as HTML. Text keeps the page's colour and tints are translucent, to suit any theme."""

from collections.abc import Mapping, Sequence
from html import escape

from ttt.classroom.grading import key
from ttt.classroom.grading.marks import rounded
from ttt.classroom.grading.match_record import LostGame, MatchRecord, Misjudged
from ttt.classroom.grading.report import ADVICE, Finding, Report
from ttt.drawing.colours import LIGHT
from ttt.drawing.pages import page
from ttt.drawing.strips import Card, card_after, strip
from ttt.node import face_of, side_name
from ttt.search.outcomes import best_moves

_TINT = "rgba(128,128,128,0.14)"
_PAGE_STYLE = (
    ".ttt { color: var(--ttt-ink); font-family: system-ui, sans-serif; max-width: 960px; "
    "margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere; }"
)


def as_html(report: Report) -> str:
    verdict, colour = ("Passed", LIGHT.good) if report.passed else ("Failed", LIGHT.bad)
    parts = [
        f'<div style="font-size:1.1em"><b style="background-color:{colour};color:white;'
        f'padding:3px 10px;border-radius:4px;margin-right:6px">{verdict}</b> '
        f"<b>{report.points:g} of 100 points</b></div>",
        f'<div style="margin-top:8px"><b>{escape(report.name)}</b>: {escape(report.score)}.</div>',
    ]
    if len(report.weights) > 1:
        chips = "".join(_chip(report, function) for function in report.weights)
        parts.append(f'<div style="margin-top:10px">{chips}</div>')
    parts += [_notice(f"Likely cause: {cause}.", ADVICE[cause]) for cause in report.causes]
    parts += [_notice("Flagged.", f"{flag}.") for flag in report.flags]
    if report.hint:
        parts.append(_notice("To have it graded.", report.hint))
    by_board: dict[object, list[Finding]] = {}
    for each in report.examples():
        by_board.setdefault((each.position, each.move, each.has_board), []).append(each)
    counts = report.mistakes()
    parts += [_example(findings, counts) for findings in by_board.values()]
    if report.match and report.match.games:
        parts += _match(report.match)
    if report.slower_wins:
        parts.append(
            f'<details style="margin-top:12px"><summary>{report.note} These count as right.'
            f"</summary>{_example(report.slower_wins[:1], {})}</details>"
        )
    return f'<div style="max-width:960px;line-height:1.5;padding:6px 0">{"".join(parts)}</div>'


def as_page(report: Report, student: str) -> str:
    """Feedback to hand back: one file, with its pictures inside."""
    title = f"Feedback for {student}"
    body = f'<main class="ttt"><h2>{escape(title)}</h2>{as_html(report)}</main>'
    return page(title, body, _PAGE_STYLE)


def _notice(heading: str, text: str) -> str:
    return (
        f'<div style="margin-top:10px;padding:8px 12px;background-color:{_TINT};'
        f'border-left:4px solid #E69F00"><b>{heading}</b> {escape(text)}</div>'
    )


def _chip(report: Report, function: str) -> str:
    earned, worth = report.points_by_function[function]
    count = f" {rounded(earned):g} of {rounded(worth):g}"
    is_right = report.credit.get(function) == 1
    sign, tint = ("✓", _TINT) if is_right else ("✗", "rgba(220,70,50,0.25)")
    return (
        f'<span style="display:inline-block;margin:0 6px 4px 0;padding:1px 8px;border-radius:4px;'
        f'background-color:{tint}">{sign} <b>{escape(function)}</b>{count}</span>'
    )


def _example(findings: Sequence[Finding], counts: Mapping[Finding, str]) -> str:
    """What went wrong on one board, above its pictures."""
    sentences = "<br>".join(
        f"{_subject(each)} {escape(each.message)} <em>{counts.get(each, '')}</em>"
        for each in findings
    )
    return _section(sentences + strip(_cards(findings[0]), cell_size=24))


def _section(content: str) -> str:
    return (
        f'<div style="margin-top:12px;padding-top:10px;border-top:1px solid rgba(128,128,128,0.3)">'
        f"{content}</div>"
    )


def _match(match: MatchRecord) -> list[str]:
    parts = [_section(escape(match.account))]
    if match.judgement:
        parts.append(_section(escape(match.judgement) + "".join(map(_misjudged, match.examples))))
    if match.lost_game:
        parts.append(_section(_lost_game(match.lost_game)))
    return parts


def _misjudged(each: Misjudged) -> str:
    face = face_of(each.position)
    cards = [
        Card(each.position, caption, face.cells_of([move]), each.leads_to(move))
        for caption, move in (("Its choice", each.chosen), ("Better", each.better))
    ]
    said = escape(f"With {face.state}, it {each.choice}")
    pair = strip(cards, cell_size=20)  # Two boards of Connect Four lie side by side on a phone.
    return f'<div style="margin-top:8px">{said}{pair}</div>'


def _lost_game(game: LostGame) -> str:
    cards = [Card(game.nodes[0], "The opening")]
    for number, (node, move) in enumerate(zip(game.nodes, game.moves, strict=False), 1):
        cards.append(card_after(node, move, f"{number}. {side_name(node.turn)}"))
    return (
        f"<details><summary>A game that it lost, as {escape(game.side)}, in "
        f"{len(game.moves)} moves</summary>{strip(cards, cell_size=18)}</details>"
    )


def _subject(finding: Finding) -> str:
    in_words = {"the player": "The player", "file": "The file"}
    return in_words.get(finding.function, f"<b>{escape(finding.function)}</b>")


def _cards(finding: Finding) -> list[Card]:
    """The board; for a move at fault, with the better ones framed, and then the refutation."""
    position = finding.position
    if finding.move is None:
        return [Card(position, face_of(position).state)] if finding.has_board else []
    is_slow = finding.kind == "slower win"
    better = best_moves(key.outcomes(position)) if is_slow else finding.right_moves
    cards = [
        Card(position, f"best for {side_name(position.turn)}", face_of(position).cells_of(better))
    ]
    for number, move in enumerate(finding.refutation, 1):
        after = position.after(move)
        remarks = ["played instead"] if number == 1 else []
        if after.is_over:
            remarks.append(face_of(after).state)
        mover = f"{number}. {side_name(position.turn)}"
        cards.append(card_after(position, move, mover, ", ".join(remarks)))
        position = after
    return cards
