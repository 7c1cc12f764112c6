// Sending a session to an editor, and who has access to it.

import { count } from "../words.ts";
import type { Asking } from "./dialogs.tsx";
import { Button, type Props } from "./parts.tsx";

const ROLES: Record<string, string> = { owner: "Owner", editor: "Can edit", viewer: "Can read" };

function Person({ desk, label, initial }: Props & { label: string; initial?: string | null }) {
  const given = { name: "person", required: true, defaultValue: initial ?? "" };
  return (
    <label>
      <span>{label}</span>
      {desk.session.signedIn ? <input type="email" {...given} /> : <input {...given} />}
    </label>
  );
}

function Message() {
  return (
    <label>
      <span>Message (optional)</span>
      <textarea name="text" dir="auto" rows={3} maxLength={10_000} />
    </label>
  );
}

function Members({ desk }: Props) {
  const remove = (person: string) => () => desk.command("share", { person, role: null });
  const branches = desk.session.keepsBranches;
  return (
    <ul class="members">
      {Object.entries(desk.session.members).map(([name, role]) => (
        <li key={name}>
          <span>
            {name}
            {role !== "owner" && branches[name] > 0 && (
              <small class="hint">
                <br />If removed, they keep {count(branches[name], "branch", "branches")} of it.
              </small>
            )}
          </span>
          <span class="hint">{name === desk.session.reviewer ? "Editor" : ROLES[role]}</span>
          {role !== "owner" && desk.may("own") && (
            <Button class="link" aria-label={`Remove ${name}`} onClick={remove(name)}>
              Remove
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

const send: Asking = (desk) => ({
  title: "Send to an editor",
  body: (
    <>
      <p>
        It will wait in their Inbox at each critique. {desk.session.mail
          ? "They get an email with a link, and none of the draft."
          : "Stet sends no email."}
      </p>
      <Person
        desk={desk}
        label={desk.session.signedIn ? "Their email" : "Their name"}
        initial={desk.session.reviewer}
      />
      <Message />
      <label class="choice">
        <input type="checkbox" name="only" defaultChecked={desk.session.exclusive} />
        Only they can approve a critique
      </label>
    </>
  ),
  confirm: "Send",
  stays: true,
  act: ({ only, ...fields }, close) =>
    desk.command("send", { ...fields, only: Boolean(only) }, close),
});

const handBack: Asking = (desk) => ({
  title: `Hand back to ${desk.session.owner}`,
  body: (
    <>
      <p>Your verdicts stay, and so does your access.</p>
      <Message />
    </>
  ),
  confirm: "Hand back",
  stays: true,
  act: (fields, close) => desk.command("hand_back", fields, close),
});

const people: Asking = (desk) => {
  const title = "People with access";
  if (!desk.may("own")) return { title, body: <Members desk={desk} /> };
  const body = (
    <>
      <Members desk={desk} />
      <div class="pair">
        <Person desk={desk} label="Add someone by email" />
        <label>
          <span>Access</span>
          <select name="role">
            {["editor", "viewer"].map((role) => (
              <option key={role} value={role}>{ROLES[role]}</option>
            ))}
          </select>
        </label>
      </div>
    </>
  );
  return {
    title,
    body,
    confirm: "Share",
    leave: "Done",
    stays: true,
    act: (fields, _close, clear) => desk.command("share", fields, clear),
  };
};

export const TEAM_DIALOGS: Record<string, Asking> = { send, handBack, people };
