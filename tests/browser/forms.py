"""A person at New and Settings, which are Streamlit's own widgets."""

from urllib.parse import quote

from playwright.sync_api import expect


def settings(tab, name):
    tab.page.goto(f"{tab.app.url}/settings?tab={quote(name)}")
    expect(tab.page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")
    return settled(tab)


def settled(tab):
    """Wait for the run to end. Until then, a field that has moved is on the page twice."""
    tab.find(".stMain :is(button, a):visible").first.wait_for()
    tab.find("[data-test-script-state=notRunning]").wait_for()
    expect(tab.find("[data-testid=stSkeleton]")).to_have_count(0)
    return tab


def menu(tab, label):
    return settled(tab).page.get_by_role("combobox", name=label, exact=True)


def pick(tab, label, option):
    menu(tab, label).click()
    tab.page.get_by_role("option", name=option).first.click()


def box(tab, label):
    return settled(tab).page.get_by_label(label, exact=True).and_(tab.find("input, textarea"))


def fill(tab, fields):
    for label, value in fields.items():
        box(tab, label).last.fill(value)
        tab.key("Tab")


def attach(tab, files, index=0):
    given = [{"name": name, "mimeType": "a/b", "buffer": data} for name, data in files.items()]
    settled(tab).find("input[type=file]").nth(index).set_input_files(given)


def line(tab, words):
    return tab.find("[class*=st-key-line-], [class*=st-key-found-]").filter(has_text=words).first
