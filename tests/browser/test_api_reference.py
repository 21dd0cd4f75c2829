"""/docs renders the API under its content security policy, with nothing from another host."""

from playwright.sync_api import expect


def test_the_reference_works_behind_a_prefix_and_asks_for_nothing_outside_it(page, site):
    prefix, outside = "/behind/a/proxy", []

    def proxy(route):
        url = route.request.url
        if url.startswith(f"{site}{prefix}/"):
            route.fulfill(response=route.fetch(url=url.replace(prefix, "", 1)))
        else:
            outside.append(url)
            route.abort()

    page.context.route(lambda url: url.startswith("http"), proxy)
    policy = page.goto(f"{site}{prefix}/docs").headers["content-security-policy"]

    play_move = page.locator('[id="tag/GameService/operation/PlayMove"]')
    expect(play_move).to_contain_text("Idempotency-Key")
    expect(play_move).to_contain_text("api.v1.PlayMoveResponse")
    page.locator("input.search-input").fill("leaderboard rated")
    expect(page.locator('[data-role="search:results"]')).to_contain_text("rated players")
    play_move.scroll_into_view_if_needed()
    assert outside == []
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
