"""Trying a model on planted cases, and the offer of a newer built-in one."""

import streamlit as st

from core.settings import Model

from .page import say, showing_errors, workspace

#: Seconds between looks at a download.
PACE = 2


def trial(model: Model) -> None:
    say(model.label, "title")
    with st.spinner("Trying it on planted faults. This can take two minutes."), showing_errors():
        for skill in workspace().try_model(model):
            if not skill.tried:
                say(f"{skill.name}: not asked of this model.", "quiet")
                continue
            verdict = "passed" if skill.trusted else "do not rely on it"
            told = f"{skill.name}: {verdict} ({skill.right} of {skill.tried} right)."
            say(told, "good" if skill.trusted else "error")
        say("The cases are few and plain, so a pass is no guarantee.", "quiet")


def download_offer() -> None:
    if offer := workspace().model_offer():
        st.fragment(_offer, run_every=PACE if offer.doing and not offer.error else None)()


def _offer() -> None:
    if (offer := workspace().model_offer()) is None:
        st.rerun()
    say(offer.text, "info")
    if offer.error:
        say(offer.error, "error")
    if offer.doing and not offer.error:
        st.progress(offer.share)
        say(f"{offer.doing}. You can leave this page and go on working.", "quiet")
    elif workspace().team.admin and st.button("Download it"):
        workspace().download_model()
        st.rerun()
