// Sending a session to an editor, and who has access to it.

import { button, h } from "./dom.js";

const ROLES = { owner: "Owner", editor: "Can edit", viewer: "Can read" };

function person(desk, label, initial) {
  const mounted = (element) => Object.assign(element, { value: initial ?? "" });
  const type = desk.session.signedIn ? "email" : "text";
  return h(
    "label",
    h("span", label),
    h("input", { name: "person", type, required: true, mounted }),
  );
}

function message() {
  const box = h("textarea", { name: "text", dir: "auto", rows: 3, maxlength: 10_000 });
  return h("label", h("span", "Message (optional)"), box);
}

function member(desk, [name, role]) {
  const remove = () => desk.command("share", { person: name, role: null });
  const removable = role !== "owner" && desk.may("own");
  return h(
    "li",
    { key: name },
    h("span", name),
    h("span.hint", name === desk.session.reviewer ? "Editor" : ROLES[role]),
    removable && button("Remove", remove, { class: "link", "aria-label": `Remove ${name}` }),
  );
}

/** As in menus.js. */
export const TEAM_DIALOGS = {
  send: (desk) => [
    "Send to an editor",
    [
      h("p", "It will wait in their Inbox at each critique. Stet sends no email."),
      person(desk, desk.session.signedIn ? "Their email" : "Their name", desk.session.reviewer),
      message(),
      h(
        "label.choice",
        h("input", { type: "checkbox", name: "only", checked: desk.session.exclusive }),
        "Only they can approve a critique",
      ),
    ],
    "Send",
    ({ only, ...fields }, done) => desk.command("send", { ...fields, only: Boolean(only) }, done),
  ],
  handBack: (desk) => [
    `Hand back to ${desk.session.owner}`,
    [h("p", "Your verdicts stay, and so does your access."), message()],
    "Hand back",
    (fields, done) => desk.command("hand_back", fields, done),
  ],
  people: (desk) => {
    const list = h(
      "ul.members",
      Object.entries(desk.session.members).map((pair) => member(desk, pair)),
    );
    if (!desk.may("own")) return ["People with access", list];
    const roles = ["editor", "viewer"].map((value) => h("option", { value }, ROLES[value]));
    const role = h("label", h("span", "Access"), h("select", { name: "role" }, roles));
    return [
      "People with access",
      [list, h("div.pair", person(desk, "Add someone by email"), role)],
      "Share",
      (fields, _, clear) => desk.command("share", fields, clear),
      "Done",
    ];
  },
};

/** Each is a label and the name of its dialog. */
export function teamItems(desk) {
  const { signedIn, reviewer, owner, me, status } = desk.session;
  return [
    desk.may("own") && status !== "finished" && ["Send to an editor…", "send"],
    reviewer === me && owner.toLowerCase() !== me && ["Hand back…", "handBack"],
    signedIn && ["People with access…", "people"],
  ].filter(Boolean);
}

/** Whose turn it is, as a banner's text and its button; nothing when there is nothing to say. */
export function turn(desk) {
  const { reviewer, exclusive, owner, me, status, refused } = desk.session;
  if (refused.work) return [refused.work];
  if (!reviewer || status === "finished") return null;
  if (reviewer === me) {
    if (owner.toLowerCase() === me) return null;
    const handBack = () => desk.set({ dialog: { name: "handBack" } });
    const only = exclusive && " Only you can approve its critiques.";
    return [[`${owner} sent this to you.`, only], button("Hand back…", handBack)];
  }
  const only = exclusive && " Only they can approve a critique; you can reply to notes.";
  const takeBack = desk.may("own") && button("Take back", () => desk.command("hand_back"));
  return [[`This is with ${reviewer}.`, only], takeBack];
}
