"""The switch that shows what the sources say of each claim."""

from playwright.sync_api import expect

from core.documents.reading import File

MINUTES = b"""Closing the Millbrook branch would save $1.4 million a year. \
A library is the last place where residents can stay all day."""
CLAIMS = [
    "Residents can stay all day in a library.",
    "Closing the Millbrook branch would save nothing.",
    "Zanzibar exports 40 tonnes of cloves.",
]


def test_each_claim_is_marked_with_its_passage_until_its_words_are_edited(
    tab, model, workspace, monkeypatch
):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    model.on("supported", lambda request: "Yes" if "Claim: Resid" in request.prompt else "No")
    model.on("contradicted", "False")
    session = workspace.start(" ".join(CLAIMS), sources=[File("minutes.txt", MINUTES)])
    tab.open("review", session).page.get_by_role("switch", name="Claims").click()
    for state, claim in zip(["supported", "contradicted", "not_found"], CLAIMS, strict=True):
        expect(tab.find(f"mark.{state}")).to_have_text(claim)
    expect(tab.find(".card .category")).to_have_text(["Supported", "Contradicted", "Not found"])
    expect(tab.find(".card").nth(1)).to_contain_text("would save $1.4 million a year")
    assert tab.serious_findings() == []
    tab.select("nothing")
    tab.type("little")
    expect(tab.find(".card .category")).to_have_text(["Supported", "Not found"])
    tab.sees("1 supported, 1 not found", ".tools")
