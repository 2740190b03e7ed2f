"""The pages in Chromium."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from annotate.web import judging

PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
HOSTILE = '<img src=x onerror="document.title=1"></textarea></bdi><script>alert(1)</script>&amp;'


def ready(page):
    """Waits until the page takes an answer, and returns the document's id."""
    page.evaluate(
        """async () => {
            const button = () => document.querySelector('[data-label][aria-disabled="false"]');
            for (let tries = 0; !button(); tries++) {
                if (tries > 3000) throw new Error(document.body.innerText);
                await new Promise((resume) => setTimeout(resume, 10));
            }
        }"""
    )
    return page.locator("#document-id").text_content()


def press(page, key, then="Saved as"):
    shown = ready(page)
    page.keyboard.press(key)
    expect(page.locator("#status")).to_contain_text(then)
    return shown


def note(page, text):
    ready(page)
    page.keyboard.press("n")
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def test_two_annotators_and_a_lead_reach_the_final_report(site, visit):
    campaign = site.campaign(
        4, topic="About energy?", guidelines="Prices count.\nWeather does not.", overlap=2
    )
    lead = visit(site.link(campaign, "lee", lead=True))
    ana, ben = (visit(site.link(campaign, name)) for name in ("ana", "ben"))
    expect(ana.get_by_role("heading", level=1)).to_have_text("About energy?")
    assert ana.locator("#guidelines").inner_text() == "Prices count.\nWeather does not."
    expect(lead.locator("#count")).to_have_text("0 of 4 settled · 4 waiting")
    ana.evaluate("window.sameLoad = true")

    # The system flags d0 and d2.
    keys = {"ana": "rrri", "ben": "1122"}
    for _ in range(4):
        for name, page in (("ana", ana), ("ben", ben)):
            if (name, ready(page)) == ("ben", "d2"):
                note(page, "Only the weather")
            press(page, keys[name][int(ready(page)[1])])
    for page in (ana, ben):
        expect(page.locator("#stage")).to_contain_text("You have finished")
    assert ana.evaluate("window.sameLoad")

    expect(lead.locator("#disputed")).to_have_text("1")
    expect(lead.locator("#report")).to_contain_text("Interim: 3 of 4")
    lead.get_by_role("button", name="Disputes").click()
    assert ready(lead) == "d2"
    expect(lead.locator("#votes li")).to_have_text(["relevant ana", "irrelevant benOnly the weather"])
    expect(lead.locator("#report")).to_be_hidden()
    press(lead, "i")
    expect(lead.locator("#stage")).to_contain_text("No disputes")
    lead.get_by_role("button", name="Back").click()
    expect(lead.locator("#revising")).to_contain_text("irrelevant")
    press(lead, "r", "Saved as relevant")

    lead.get_by_role("button", name="Report").click()
    expect(lead.locator("#count")).to_have_text("Final · 4 of 4 settled")
    expect(lead.locator(".finding .lead")).to_have_text(["1.000", "0.667"])
    expect(lead.locator("#report svg").first).to_be_visible()
    with lead.expect_download() as download:
        lead.get_by_role("button", name="Download").click()
    assert "0.667" in download.value.path().read_text(encoding="utf-8")
    assert site.project.report(campaign).status == "final"
    assert site.project.report(campaign).progress.judgments == 8


def test_undo_skip_and_revision(site, visit):
    campaign = site.campaign(2)
    page = visit(site.link(campaign))
    note(page, "rising, is it? sure")  # Its letters are keys too.
    first = press(page, "r")
    page.reload()
    second = press(page, "z", "Undone")
    assert ready(page) == first
    expect(page.locator("#note")).to_have_value("rising, is it? sure")
    assert site.judgments(campaign) == []
    press(page, "u")

    assert press(page, "s", "Skipped") == second
    expect(page.locator("#stage")).to_contain_text("Only what you skipped is left")
    page.get_by_role("button", name="Look at them again").click()
    assert ready(page) == second

    page.keyboard.press("e")
    expect(page.locator("#judgments button")).to_be_focused()
    page.keyboard.press("Enter")
    assert press(page, "i", "Saved as irrelevant") == first
    assert site.judgments(campaign) == [(first, "ana", "irrelevant", "rising, is it? sure")]
    assert press(page, "z", "Saved as undefined") == second
    assert site.judgments(campaign) == [(first, "ana", "undefined", "rising, is it? sure")]


def test_a_double_press_or_a_held_key_judges_one_document(site, visit):
    campaign = site.campaign(5)
    page = visit(site.link(campaign))
    judged = [ready(page)]
    # The second press lands just after the next document has appeared.
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
            observer.disconnect();
            setTimeout(() => document.body.dispatchEvent(
                new KeyboardEvent("keydown", { key: "r", code: "KeyR", bubbles: true })), 100);
        }).observe(document.getElementById("stage"), { childList: true })"""
    )
    page.keyboard.down("r")
    judged.append(ready(page))
    page.keyboard.down("r")  # Still held, so it repeats.
    page.keyboard.up("r")
    assert ready(page) == judged[1]
    page.get_by_role("button", name="Relevant", exact=True).dblclick()
    ready(page)
    page.keyboard.press("Space")  # Scrolls, though a button was the last thing pressed.
    ready(page)
    assert site.judgments(campaign, history=True) == [(id_, "ana", "relevant", None) for id_ in judged]


@pytest.mark.parametrize("lost", ["request", "response"])
def test_a_lost_connection_is_shown_and_loses_nothing(site, visit, lost):
    campaign = site.campaign(3)
    page = visit(site.link(campaign))
    page.on("dialog", lambda warning: warning.accept())

    def cut(route):
        if lost == "response":
            route.fetch()
        route.abort()

    judged = []
    for reload in (False, True):
        page.route("**/api/judge", cut)
        judged.append(press(page, "r", "Saving"))
        expect(page.get_by_role("alert")).to_contain_text("not saved yet")
        page.keyboard.press("i")
        expect(page.locator("#document-id")).to_have_text(judged[-1])
        if reload:
            page.reload()
            expect(page.get_by_role("alert")).to_contain_text("not saved yet")
        page.unroute_all(behavior="wait")
        expect(page.locator("#status")).to_have_text(f"Saved as relevant {judged[-1]}")
        expect(page.locator("#offline")).to_be_hidden()
    assert site.judgments(campaign, history=True) == [(id_, "ana", "relevant", None) for id_ in judged]


def test_waiting_for_others_ends_when_they_let_go(site, visit):
    campaign = site.campaign(1)
    ben = site.project.desk(campaign, "ben")
    ben.turn()
    page = visit(site.link(campaign))
    expect(page.locator("#stage")).to_contain_text("The rest is with others")
    ben.skip("d0")
    assert ready(page) == "d0"


def test_new_guidelines_closing_and_revoking_reach_an_open_page(site, visit):
    campaign = site.campaign(4, guidelines="Old rule")
    page = visit(site.link(campaign), **PHONE)
    press(page, "r")
    expect(page.locator("#guidelines")).to_be_hidden()
    site.project.edit(campaign, guidelines="New rule")
    press(page, "r")
    expect(page.get_by_text("New rule")).to_be_visible()
    expect(page.locator("#changed")).to_have_text("have changed")
    page.get_by_role("button", name="I have read them").tap()
    expect(page.locator("#changed")).to_be_empty()

    site.project.close(campaign)
    press(page, "r", "Not saved")
    expect(page.locator("#stage")).to_contain_text("You have finished")
    site.project.revoke(campaign, "ana")
    page.get_by_role("button", name="Undo").tap()
    expect(page.get_by_role("alert")).to_contain_text("This link does not work")
    assert len(site.judgments(campaign)) == 2


def test_a_page_says_why_it_has_no_work(site, visit):
    expect(visit(site.server.url).get_by_role("alert")).to_contain_text("Open your personal link")
    campaign = site.campaign(annotators="ana,ben")
    link = site.link(campaign, "ana")
    site.project.edit(campaign, annotators="ben")
    expect(visit(link).get_by_role("alert")).to_contain_text("This is not yours to judge")


def test_tabs_keep_their_own_links(site, visit):
    one, other = site.campaign(), site.campaign()
    ana, ben = visit(site.link(one, "ana")), visit(site.link(other, "ben"))
    note(ana, "A draft")
    ana.reload()
    judged = press(ana, "r"), press(ben, "i")
    ana.goto(
        site.link(other, "cy")
    )  # Only the fragment differs, so the browser would not load the page again.
    expect(ana.locator("#name")).to_have_text("cy")
    ready(ana)
    expect(ana.get_by_role("button", name="Undo")).to_be_disabled()
    assert site.judgments(one) == [(judged[0], "ana", "relevant", "A draft")]
    assert site.judgments(other) == [(judged[1], "ben", "irrelevant", None)]


def test_any_script_on_a_dark_phone(site, visit):
    text = "ارتفعت الأسعار\nPrices rose\n\n  电价上涨\n" + "x" * 300 + " word" * 50_000
    campaign = site.campaign([text], topic="מחירי אנרגיה?")
    page = visit(site.link(campaign), color_scheme="dark", **PHONE)
    ready(page)
    left_of = """(at) => {
        const range = new Range(), text = document.getElementById("text").firstChild;
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
    }"""
    assert page.evaluate(left_of, 0) > 250
    assert page.evaluate(left_of, text.index("Prices")) < 50
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 29)")
    expect(page.get_by_role("button", name="Undefined")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Show more").tap()
    assert page.locator("#text").text_content() == text
    page.dispatch_event("body", "keydown", {"key": "к", "code": "KeyR"})
    expect(page.locator("#status")).to_contain_text("Saved as relevant")


def test_by_tab_and_enter_with_the_keys_turned_off(site, visit):
    campaign = site.campaign(2)
    page = visit(site.link(campaign))
    shown = ready(page)
    page.keyboard.press("?")
    page.get_by_label("Use these keys").uncheck()
    page.keyboard.press("Escape")
    expect(page.get_by_role("article")).to_be_focused()
    for key in ("r", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert ready(page) != shown
    expect(page.get_by_role("article")).to_be_focused()
    assert site.judgments(campaign) == [(shown, "ana", "irrelevant", None)]


def test_html_stays_text(site, visit):
    row = {"id": HOSTILE, "text": HOSTILE, HOSTILE: HOSTILE}
    campaign = site.campaign([row], HOSTILE, topic=HOSTILE, guidelines=HOSTILE, show=[HOSTILE], overlap=2)
    site.project.record(campaign, HOSTILE, "irrelevant", "ben")

    def check(page, *places):
        for place in places:
            expect(page.locator(place).first).to_contain_text(HOSTILE)
        assert page.locator("body img, body script").count() == 0

    on_the_desk = (
        "#campaign",
        "#name",
        "#topic",
        "#guidelines",
        "#document-id",
        "#stage dt",
        "#stage dd",
        "#text",
    )
    page = visit(site.link(campaign, HOSTILE))
    note(page, HOSTILE)
    check(page, *on_the_desk)
    press(page, "r")
    page.keyboard.press("e")
    check(page, "#status", "#judgments .start", "#judgments small")

    lead = visit(site.link(campaign, HOSTILE, lead=True))
    check(lead, "#report h1", "#report .passage", "#report table:has-text('ben')")
    lead.get_by_role("button", name="Disputes").click()
    check(lead, *on_the_desk, "#votes li:last-child bdi", "#votes p")


def test_every_byte_sent_to_an_annotator_is_blind(site, visit):
    """Two campaigns differ only in what is secret, so an annotator must get the same bytes from both."""

    def received(secret):
        rows = [
            {
                "text": f"Text {number}",
                "predicted": (number < 1) == (secret == "4"),
                "score": f"0.{secret * 6}{number}",
            }
            | {"source": "wire", "gold": f"hidden-{secret}"}
            for number in range(2)
        ]
        campaign = site.campaign(rows, f"blind-{secret}", overlap=2, show=["source"])
        for id_ in ("d0", "d1"):
            label = "relevant" if secret == "4" else "undefined"
            site.project.record(campaign, id_, label, f"other-{secret}", f"private-{secret}")
        page, seen = visit("about:blank"), []

        def record(route):
            response = route.fetch()
            headers = {name: value for name, value in response.headers.items() if name != "date"}
            seen.append((route.request.url, json.dumps(headers) + response.text().replace(campaign, "")))
            route.fulfill(response=response)

        page.route("**", record)
        page.goto(site.link(campaign))
        for key, then in (("i", "Saved"), ("z", "Undone"), ("i", "Saved"), ("s", "Skipped")):
            press(page, key, then)
        page.get_by_role("button", name="Look at them again").click()
        press(page, "i")
        page.keyboard.press("e")
        expect(page.locator("#judgments li")).to_have_count(2)
        page.unroute_all(behavior="wait")
        return seen

    first, second = received("4"), received("7")
    sent = "".join(content for _, content in first)
    for secret in (
        "444444",
        "hidden-4",
        "gold",
        "other-4",
        "private-4",
        "predicted",
        "flag",
        "score",
        "strat",
    ):
        assert secret not in sent
    assert "wire" in sent
    assert {f"/api/{call.__name__}" for call in judging.CALLS} < {urlsplit(url).path for url, _ in first}
    # How often the page polls depends on the clock; what it is told does not.
    untimed = [{each for each in seen if not each[1].endswith('{"lead":false}')} for seen in (first, second)]
    assert untimed[0] == untimed[1]
    assert {urlsplit(url).netloc for url, _ in first} == {urlsplit(site.server.url).netloc}
    assert sum(len(content.encode()) for url, content in first if "/api/" not in url) < 50_000
