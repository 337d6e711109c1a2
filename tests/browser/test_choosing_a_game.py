def test_the_pad_shows_only_the_rules_that_its_ending_uses(server, new_phone):
    phone = new_phone(server.url)
    page = phone.page
    for seat, name in enumerate(["Ann", "Bo"]):
        page.locator("[name=player]").nth(seat).fill(name)
    phone.press("Score pad")
    page.wait_for_url("**game=points**")
    page.locator("#rules").evaluate("fold => { fold.open = true }")
    parts = [page.locator(each) for each in ("#limit", "#rounds", "#rules details:has(#buy_backs)")]
    assert [part.is_visible() for part in parts] == [True, False, True]
    page.fill("#limit", "nonsense")
    page.select_option("#ends", "rounds")
    assert [part.is_visible() for part in parts] == [False, True, False]
    page.fill("#rounds", "12")
    phone.press("Start the game")
    page.wait_for_url("**/games/1")
    phone.open(f"{page.url}/rules").sees("The game ends after twelve rounds")
