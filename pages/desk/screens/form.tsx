// How the margin's forms look.

import type { ComponentChildren } from "preact";
import type { Reply } from "protocol";
import type { Desk } from "../desk.ts";
import type { Form } from "../forms.ts";
import { MOD } from "../keys.ts";
import { discard, protectQuote, replyKey, save, type, writeReply } from "../writing.ts";
import { Button, type Children, type Props, Thread } from "./parts.tsx";

interface FormProps extends Props {
  form: Form;
}

type Name = "text" | "comment" | "replacement" | "quote";

function Field({ desk, form, name, label }: FormProps & { name: Name; label: string }) {
  return (
    <label>
      <span>{label}</span>
      <textarea
        dir="auto"
        rows={name === "quote" ? 1 : 2}
        value={form[name] ?? ""}
        onInput={({ currentTarget }) => type(desk, form.key, { [name]: currentTarget.value })}
      />
    </label>
  );
}

function Shell(
  { desk, form, confirm, extra, children }: FormProps & Children & {
    confirm: string;
    extra?: ComponentChildren;
  },
) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") discard(desk, form);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save(desk, form);
  };
  return (
    <div class="form" data-form={form.key} onKeyDown={onKeyDown}>
      {children}
      <div class="actions">
        <Button class="strong verdict" title={`${MOD}+Enter`} onClick={() => save(desk, form)}>
          {confirm}
        </Button>
        <Button onClick={() => discard(desk, form)}>Cancel</Button>
        {extra}
      </div>
    </div>
  );
}

export function TextForm(
  { desk, form, label, confirm }: FormProps & { label: string; confirm: string },
) {
  return (
    <Shell desk={desk} form={form} confirm={confirm}>
      <Field desk={desk} form={form} name="text" label={label} />
    </Shell>
  );
}

export function NoteForm({ desk, form }: FormProps) {
  const { key, fresh, quote, given } = form;
  const exact = form.replacement !== null;
  const loose = quote !== undefined && form.start == null;
  const { selection } = desk.editor!;
  const words = given?.replacement ?? quote ?? desk.card(key)?.note.quote ?? "";
  const place = () => {
    const span = desk.editor!.selection;
    if (span) type(desk, key, { ...span, quote: desk.slice(span) });
  };
  const protect = fresh && quote?.trim() && (
    <Button onClick={() => protectQuote(desk, form)}>Protect</Button>
  );
  return (
    <Shell desk={desk} form={form} confirm={fresh ? "Add note" : "Save and accept"} extra={protect}>
      <Field desk={desk} form={form} name="comment" label="Comment" />
      {loose && (
        <Field
          desk={desk}
          form={form}
          name="quote"
          label="About these words (none: the whole draft)"
        />
      )}
      {loose && selection && (
        <Button
          class="link"
          onClick={place}
        >
          Use the selected words
        </Button>
      )}
      {exact && (
        <Field
          desk={desk}
          form={form}
          name="replacement"
          label="New wording (empty cuts the words)"
        />
      )}
      <p class="hint">
        {exact ? "Your wording goes in exactly. " : "The model will find the wording. "}
        <Button
          class="link"
          onClick={() =>
            type(desk, key, { replacement: exact ? null : words })}
        >
          {exact ? "Leave it to the model" : "Give it myself"}
        </Button>
      </p>
    </Shell>
  );
}

/** Those that are stored, and then this tab's that are on their way. */
export function repliesTo(desk: Desk, id: string): Reply[] {
  const stored = desk.parts.replies!;
  const unsent = desk.unsent.pending.flatMap(({ operation }) =>
    operation.kind === "reply" && !stored.some((reply) => reply.id === operation.id)
      ? { ...operation, author: desk.session.me, at: "" } as Reply
      : []
  );
  return [...stored, ...unsent].filter(({ note }) => note === id);
}

export function ReplyButton({ desk, id }: Props & { id: string }) {
  if (!desk.replying || desk.form(replyKey(id))) return null;
  return <Button class="link" onClick={() => writeReply(desk, id)}>Reply</Button>;
}

export function Replies({ desk, id }: Props & { id: string }) {
  const form = desk.form(replyKey(id));
  return (
    <>
      <Thread replies={repliesTo(desk, id)} me={desk.session.me} />
      {form && (
        <TextForm
          desk={desk}
          form={form}
          label="Your reply. The model does not read it."
          confirm="Send reply"
        />
      )}
    </>
  );
}
