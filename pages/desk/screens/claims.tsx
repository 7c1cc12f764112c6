// The claims that were checked against the sources, each with its passage.

import type { Checked, Pointer } from "protocol";
import type { Desk } from "../desk.ts";
import { Shell } from "./card.tsx";
import { Passage, type Props } from "./parts.tsx";

const LOOKS = {
  supported: ["green", "Supported"],
  contradicted: ["red", "Contradicted"],
  not_found: ["orange", "Not found"],
};

/** Those whose words are still the ones that were checked. */
export function standingClaims({ editor, parts }: Desk): Checked[] {
  return editor!.layers.pointers.filter(({ card }) => card === null)
    .flatMap(({ index }) => parts.overview!.claims[index] ?? []);
}

export function claimsInShort(claims: readonly Checked[]): string {
  const by = Object.groupBy(claims, ({ state }) => state);
  const states = Object.keys(LOOKS) as Checked["state"][];
  return states.flatMap((state) =>
    by[state] ? `${by[state].length} ${LOOKS[state][1].toLowerCase()}` : []
  ).join(", ");
}

export function ClaimCard({ desk, pointer }: Props & { pointer: Pointer }) {
  const claim = desk.parts.overview!.claims[pointer.index];
  if (!claim) return null;
  const { state, quote, evidence } = claim;
  const [look, name] = LOOKS[state];
  const lead = state === "not_found" ? "The nearest, in" : "Found in";
  return (
    <Shell
      desk={desk}
      id={pointer.id}
      at={pointer.start}
      look={`${look} open`}
      name={name}
      by=""
      state=""
    >
      {pointer.id === desk.view.active && <blockquote dir="auto">{quote}</blockquote>}
      {evidence.map((found, index) => <Passage key={index} found={found} lead={lead} />)}
      {!evidence.length && <p class="hint">The sources say nothing of this.</p>}
    </Shell>
  );
}
