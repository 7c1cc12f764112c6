// How forms look.

import { protect } from "./actions.js";
import { button, h } from "./dom.js";
import { cancel, isTouched, save, spanOf, type } from "./typing.js";

function field(desk, form, name, label, props = {}) {
  const oninput = (event) => type(desk, form, { [name]: event.target.value });
  const box = h("textarea", { dir: "auto", rows: 2, value: form[name], oninput, ...props });
  return h("label", { key: name }, h("span", label), box);
}

function shell(desk, form, label, fields, extra) {
  const onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape" && !isTouched(desk.form(form.key))) cancel(desk, form);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save(desk, form.key);
  };
  const actions = h(
    "div.actions",
    { key: "actions" },
    button(label, () => save(desk, form.key), { class: "primary", title: "Ctrl+Enter" }),
    button("Cancel", () => cancel(desk, form)),
    extra,
  );
  return h(
    "div.form",
    { key: `form-${form.key}`, "data-form": form.key, onkeydown },
    fields,
    actions,
  );
}

export function textForm(desk, form, label, saveLabel) {
  return shell(
    desk,
    form,
    saveLabel,
    field(desk, form, "text", label, { rows: 4, "data-first": true }),
  );
}

export function noteForm(desk, form) {
  const loose = form.start === null;
  const exact = form.replacement !== null;
  const toggle = () => {
    const replacement = exact ? null : (form.given?.replacement ?? form.quote);
    type(desk, form, { replacement, keep: true });
  };
  const fields = [
    field(desk, form, "comment", "Comment", { "data-first": true }),
    loose && field(desk, form, "quote", "About these words (none: the whole draft)", { rows: 1 }),
    exact && field(desk, form, "replacement", "New wording (empty cuts the words)"),
    h(
      "p.hint",
      { key: "hint" },
      exact ? "Your wording goes in exactly. " : "The model will find the wording. ",
      button(exact ? "Leave it to the model" : "Give it myself", toggle, { class: "link" }),
    ),
  ];
  const stet = form.fresh && form.quote.trim() && button("Protect", () => protectQuote(desk, form));
  return shell(desk, form, form.fresh ? "Add note" : "Save and accept", fields, stet);
}

function protectQuote(desk, form) {
  const span = spanOf(desk, desk.form(form.key));
  if (typeof span === "string") return desk.set({ error: span });
  if (!form.comment.trim()) desk.dropForm(form);
  protect(desk, span);
}
