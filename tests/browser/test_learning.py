"""The guides to the titles, and a game in Portuguese."""

from playwright.sync_api import expect

from tests.support.web.game_page import button, open_game
from tests.support.web.screens import assert_usable


def card(page, heading):
    return page.get_by_role("listitem").filter(has=page.get_by_role("heading", name=heading, exact=True))


def test_the_guides_show_what_is_printed_on_the_components(new_page):
    page = new_page(phone=True)
    page.goto("/learn")
    expect(card(page, "Phase 4")).to_contain_text("$300")
    expect(card(page, "Phase 4")).to_contain_text("Its stops4")
    expect(card(page, "Phase 4")).to_contain_text("The 2-trains rust.")
    expect(card(page, "The North West Rebellion")).to_contain_text("marked area earns $20")
    assert_usable(page)

    page.get_by_role("navigation", name="Guides").get_by_role("link", name="Civilization").click()
    expect(card(page, "Populous")).to_contain_text("Have 5 mature cities.")
    row = page.get_by_role("region", name="A focus row to try")
    strongest = row.get_by_role("button").last.inner_text()
    row.get_by_role("button").last.click()
    expect(row.get_by_role("button").first).to_have_text(strongest)
    expect(row.get_by_role("status")).to_contain_text(f"{strongest} resolved at slot 5")
    assert_usable(page)


def test_each_rail_title_has_a_card_and_a_guide_in_its_own_words_and_money(new_page, visitor):
    titles = visitor(None).read("/v1/titles", language="pt")["titles"]
    page = new_page()
    page.goto("/")
    expect(page.get_by_role("heading", level=2)).to_have_text([title["name"] for title in titles])

    (title,) = (each for each in titles if each["id"] == "1889")
    page.get_by_role("link", name=f"Learn {title['short_name']}").click()
    button(page, "Language and appearance").click()
    button(page, "Português").click()

    headings = [title["phrases"][each["heading"]["phrase"]["key"]] for each in title["differences"]]
    differences = page.locator("section", has=page.get_by_role("heading", name="O que distingue"))
    expect(differences.get_by_role("heading", level=3)).to_have_text(headings)
    expect(card(page, "Fase 4")).to_contain_text("¥300")
    expect(card(page, "Fase 5")).to_contain_text("Privadas que fecham: TR, MF, ER, SMR, DR e SIR.")
    expect(page.get_by_role("main")).not_to_contain_text("$")


def test_a_portuguese_browser_gets_interface_labels_log_and_refusals_in_portuguese(new_page, visitor):
    ana = visitor("Ana")
    game = ana.create(ana, ana)
    page = open_game(new_page(ana, locale="pt-PT"), game)
    expect(page.get_by_role("tab", name="Leilão")).to_be_visible()

    button(page, "Comprar a HB por $20").click()
    expect(page.get_by_role("tabpanel", name="Registo")).to_contain_text("Ana 1 fica com a HB por $20.")

    # The game moves on while the click is on its way.
    def overtake(route):
        if route.request.method == "POST":
            ana.move(game, {"rail": {"pass_turn": {}}}).raise_for_status()
        route.continue_()

    page.route("**/moves", overtake)
    button(page, "Passar").click()
    expect(page.get_by_role("alert")).to_contain_text("O jogo está na versão")
