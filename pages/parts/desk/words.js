// Numbers, times and names as the desk words them.

export function count(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function when(at) {
  if (!at) return "";
  const date = new Date(at);
  const time = { hour: "2-digit", minute: "2-digit" };
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString([], today ? time : { day: "numeric", month: "short", ...time });
}

export function duration(seconds) {
  const whole = Math.round(seconds);
  return whole < 90 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

export function joined(...parts) {
  return parts.filter(Boolean).join(" · ");
}

export function tally(decision) {
  const counts = ["accepted", "rejected", "added"].map((n) => decision[n] && `${decision[n]} ${n}`);
  const parts = [decision.overridden && "overridden", ...counts].filter(Boolean);
  return capital(parts.join(", ") || "no notes applied");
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
export function hue(category) {
  return Object.keys(HUES).find((name) => HUES[name].includes(category)) ?? "violet";
}
