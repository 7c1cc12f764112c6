// What people say to each other under a note.

import { button, h } from "./dom.js";
import { textForm } from "./forms.js";
import { replyKey, writeReply } from "./typing.js";
import { joined, when } from "./words.js";

export function thread(replies, me) {
  const line = ({ id, author, at, text }) =>
    h(
      "li",
      { key: id },
      h("small", joined(author.toLowerCase() === me ? "You" : author, when(at))),
      h("p", { dir: "auto" }, text),
    );
  return replies.length > 0 && h("ol.replies", { "aria-label": "Replies" }, replies.map(line));
}

export function replyButton(desk, id) {
  const idle = desk.replying && !desk.form(replyKey(id));
  return idle && button("Reply", () => writeReply(desk, id), { key: "reply", class: "link" });
}

export function replyForm(desk, id) {
  const form = desk.form(replyKey(id));
  return form && textForm(desk, form, "Your reply. The model does not read it.", "Send reply");
}
