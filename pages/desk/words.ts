// Numbers, times and names as the desk words them.

import type { Tally } from "protocol";

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString()} ${number === 1 ? noun : plural}`;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function when(at: string | null): string {
  if (!at) return "";
  const date = new Date(at);
  const time = { hour: "2-digit", minute: "2-digit" } as const;
  const today = date.toDateString() === new Date().toDateString();
  const rest = date.getFullYear() === new Date().getFullYear()
    ? time
    : { year: "numeric" } as const;
  return date.toLocaleString([], today ? time : { day: "numeric", month: "short", ...rest });
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 90 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

type Maybe = string | false | 0 | null | undefined;

export function joined(...parts: Maybe[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function classes(...names: Maybe[]): string {
  return names.filter(Boolean).join(" ");
}

/** On one line, and no longer than `length` characters. */
export function shorten(text: string, length: number): string {
  const letters = Array.from(text.slice(0, 4 * length).replace(/\s+/g, " ").trim());
  return letters.length > length ? `${letters.slice(0, length).join("")}…` : letters.join("");
}

export function tally(decision: Tally): string {
  const kinds = ["accepted", "rejected", "added", "typed"] as const;
  const counts = kinds.map((kind) => decision[kind] && `${decision[kind]} ${kind}`);
  const parts = [decision.overridden && "overridden", ...counts].filter(Boolean);
  const done = capital(parts.join(", "));
  return joined(done, decision.returned && `${decision.returned} came back`) || "No notes applied";
}

export const STOP_REASONS = {
  passed: "it reached the rubric's pass mark",
  no_changes: "there was nothing more that it could safely change",
  limit: "it used all its rounds",
  budget: "it used its token budget",
};

const HUES = {
  blue: ["spelling", "grammar", "punctuation", "clarity"],
  orange: ["substance", "evidence", "fact", "argument", "accuracy", "depth", "length"],
  green: ["note", "edit", "restore", "stet", "override", "comment"],
};

/** A category's colour class. The category's name always stands beside it. */
export function hue(category: string): string {
  return Object.entries(HUES).find(([, names]) => names.includes(category))?.[0] ?? "violet";
}
