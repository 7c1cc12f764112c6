// Describing a page and patching it in place, so that focus, typing and clicks survive a repaint.
// Strings only ever become text nodes: nothing here can turn a draft into markup.

const SVG = new Set(["svg", "polyline", "circle", "text", "line"]);

/** `name` is a tag with optional classes, as in "p.quiet". Falsy children are left out. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const first = rest[0];
  const hasProps = first?.constructor === Object && !first.tag && !first.build;
  const { key, ...props } = hasProps ? rest.shift() : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, key, props, children: flatten(rest) };
}

/** A node that is built again only when `inputs` differ. */
export function memo(key, inputs, build) {
  return { key, signature: JSON.stringify(inputs), build };
}

export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

function flatten(children) {
  return children.flat(Number.POSITIVE_INFINITY).filter(Boolean);
}

export function patch(parent, children) {
  const spare = new Map([...parent.childNodes].map((node) => [node.patchKey, node]));
  const seen = {};
  const nodes = flatten(children).map((child) => {
    // With no key, a node is known by its kind and its place among that kind.
    const kind = `${child.tag}.${child.props?.class?.split(" ")[0]}`;
    seen[kind] = (seen[kind] ?? 0) + 1;
    const key = child.key ?? `${kind}:${seen[kind]}`;
    const node = update(spare.get(key), child);
    if (node === spare.get(key)) spare.delete(key);
    node.patchKey = key;
    return node;
  });
  for (const node of spare.values()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function update(node, child) {
  if (typeof child !== "object") {
    if (!node) return document.createTextNode(child);
    if (node.data !== String(child)) node.data = child;
    return node;
  }
  if (child.build) {
    if (node?.signature === child.signature) return node;
    return Object.assign(update(node, child.build()), { signature: child.signature });
  }
  const element = node?.localName === child.tag ? node : create(child);
  patch(element, child.children);
  setProps(element, child.props);
  element.signature = undefined;
  return element;
}

function create({ tag, props }) {
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (props.mounted) queueMicrotask(() => props.mounted(element));
  return element;
}

function setProps(element, props) {
  const before = element.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "value" && element.localName !== "option") {
      if (element.value !== value) element.value = value ?? "";
    } else if (name === "mounted" || value === before[name]) continue;
    else if (name.startsWith("on")) element[name] = value;
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.props = props;
}
