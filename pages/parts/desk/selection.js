// From the browser's selection to offsets in the draft.

/** Null unless some of the manuscript is selected. */
export function selectedSpan(root) {
  const article = root.querySelector("article");
  const [picked] = getSelection().getComposedRanges?.({ shadowRoots: [root] }) ?? [];
  if (!article || !picked || picked.collapsed || !article.contains(picked.startContainer))
    return null;
  const range = new Range();
  range.setStart(picked.startContainer, picked.startOffset);
  if (article.contains(picked.endContainer)) range.setEnd(picked.endContainer, picked.endOffset);
  else range.setEndAfter(article);
  const parts = [...article.querySelectorAll("[data-at]")]
    .filter((leaf) => range.intersectsNode(leaf))
    .map((leaf) => partOf(leaf, range))
    .filter(({ start, end }) => start < end);
  if (!parts.length) return null;
  const box = [...range.getClientRects()].at(-1);
  const page = article.getBoundingClientRect();
  const left = Math.max(0, Math.min(box.right - page.left - 90, page.width - 220));
  return { start: parts[0].start, end: parts.at(-1).end, left, top: box.bottom - page.top + 8 };
}

function partOf(leaf, range) {
  const text = leaf.firstChild;
  // The DOM counts UTF-16 units, and the draft code points.
  const offset = (units) => Number(leaf.dataset.at) + Array.from(text.data.slice(0, units)).length;
  const edge = (container, at, otherwise) => {
    if (container === text) return at;
    return container === leaf ? at * text.length : otherwise;
  };
  return {
    start: offset(edge(range.startContainer, range.startOffset, 0)),
    end: offset(edge(range.endContainer, range.endOffset, text.length)),
  };
}
