// How the margin's forms look.

import type { ComponentChildren } from "preact";
import type { Form } from "../forms.ts";
import { MOD } from "../keys.ts";
import { isResolved, repliesTo, resolve } from "../threads.ts";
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

export function QuestionForm({ desk, form }: FormProps) {
  return <TextForm desk={desk} form={form} label="Your question" confirm="Ask the critic" />;
}

export function NoteForm({ desk, form }: FormProps) {
  const { key, fresh, quote, given } = form;
  if (form.kind === "question") return <QuestionForm desk={desk} form={form} />;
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
    <Shell
      desk={desk}
      form={form}
      confirm={form.query ? "Save query" : fresh ? "Add note" : "Save and accept"}
      extra={protect}
    >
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
      {form.kind === "own" && !exact && (
        <label class="choice">
          <input
            type="checkbox"
            checked={form.query}
            onChange={({ currentTarget }) => type(desk, key, { query: currentTarget.checked })}
          />
          A query for a person. No model reads it.
        </label>
      )}
      <p class="hint" hidden={form.query}>
        {exact ? "Your wording goes in exactly. " : "The model will find the wording. "}
        <Button
          class="link"
          onClick={() => type(desk, key, { replacement: exact ? null : words })}
        >
          {exact ? "Leave it to the model" : "Give it myself"}
        </Button>
      </p>
    </Shell>
  );
}

export function ReplyButton({ desk, id, look = "link" }: Props & { id: string; look?: string }) {
  if (!desk.replying || desk.form(replyKey(id))) return null;
  return <Button class={look} onClick={() => writeReply(desk, id)}>Reply</Button>;
}

/** `asked` is for a query, which can be resolved before anyone has replied. */
export function ResolveButton({ desk, id, asked }: Props & { id: string; asked?: boolean }) {
  const open = (asked || repliesTo(desk, id).length > 0) && !isResolved(desk, id);
  if (!desk.replying || !open) return null;
  return <Button class="link" onClick={() => resolve(desk, id)}>Resolve</Button>;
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
