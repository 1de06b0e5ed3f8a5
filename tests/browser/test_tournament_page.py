"""games.html, as a class would open it."""

from collections import Counter, defaultdict

from playwright.sync_api import expect

from examples.kalah import Kalah
from ttt import Rules
from ttt.analysis import standings
from ttt.analysis.strength.matches import Conditions
from ttt.analysis.strength.tournament import no_records, table_of
from ttt.classroom.contest.replays import replay_page

CHINESE, LONG = "学生零一", "<b>" + "Adversarial_search_" * 5 + "student02"


def first(node):
    return [next(iter(node.moves))]


def crashes(node):
    raise KeyError("</script>")


def opened(context, folder, start):
    """On a phone. The first player wins one game, and forfeits the other."""
    conditions, records = Conditions(start, 0, 0), defaultdict(no_records)
    games = [
        conditions.play((CHINESE, LONG), {"X": first, "O": first}, 0, Counter()),
        conditions.play((LONG, CHINESE), {"X": first, "O": crashes}, 0, Counter()),
    ]
    for game in games:
        for side, record in records[game.pair].items():
            record.note(game, side)
    rows = standings(table_of(records, "", {"student03": "no work"})).to_dict("records")
    (folder / "games.html").write_text(replay_page(games, rows, ""), "utf-8")
    page = context.new_page()
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((folder / "games.html").as_uri())
    return page


def test_the_standings_lead_to_labelled_boards_and_to_forfeits(lab, tmp_path):
    with lab.context.browser.new_context() as context:
        page = opened(context, tmp_path, Rules(3).start())
        expect(page.locator("tbody").last).to_contain_text("Did not play: no work")
        page.get_by_role("button", name=LONG).click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect(page.locator(".ttt-label")).to_have_text([*"abc123"])
        expect(page.locator(".ttt-line")).to_have_count(3)
        page.get_by_role("button", name="Back").click()
        expect(page.locator(".ttt-line")).to_have_count(0)
        expect(page.locator(".ttt-mark")).to_have_count(6)
        page.get_by_label("Game").select_option(label=f"2. Won as X v {CHINESE}")
        expect(page.locator(".ttt-status small")).to_have_text("KeyError: '</script>'.")


def test_a_game_of_ones_own_is_drawn_with_its_own_words(lab, tmp_path):
    with lab.context.browser.new_context() as context:
        page = opened(context, tmp_path, Kalah())
        page.get_by_label("Move").fill("1")
        after = Kalah().after(0).rows
        expect(page.locator(".ttt-word")).to_have_text([w for row in after for w in row if w])
        expect(page.locator(".ttt-sentence")).to_contain_text("South plays b2")
