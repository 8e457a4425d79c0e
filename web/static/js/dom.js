// Pages describe what they show with h(); render() mends the document to match, so that focus,
// scrolling and half-typed text survive each update. Strings only ever become text nodes.

const SVG_TAGS = new Set(["svg", "use", "path"]);

/** h("p.lead", {title: "…"}, ...children). A falsy child holds its place and shows nothing. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = children[0]?.constructor === Object && !children[0].tag;
  const props = hasProps ? { ...children.shift() } : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag: tag || "div", props, children };
}

export function render(parent, ...children) {
  const wanted = children.flat(Infinity);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = child?.tag ? element(old, child) : text(old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function text(old, child) {
  const data = child || child === 0 ? String(child) : "";
  if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(data);
  if (old.data !== data) old.data = data;
  return old;
}

// A changed `key` makes a fresh element, which replays its animation or clears its form.
function element(old, { tag, props, children }) {
  const reusable = old?.shown && old.localName === tag && old.shown.key === props.key;
  const node = reusable ? old : create(tag);
  const before = node.shown ?? {};
  render(node, children);
  for (const name of Object.keys({ ...before, ...props })) {
    if (name === "checked" || props[name] !== before[name]) set(node, name, props[name]);
  }
  node.shown = props;
  return node;
}

function create(tag) {
  return SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

function set(node, name, value) {
  if (name === "key") return;
  if (name.startsWith("on") || name === "checked") node[name] = value;
  else if (name === "value") node.value = value ?? "";
  else if (name === "style") node.style.cssText = value ?? ""; // the policy bars the attribute
  else if (name.startsWith("aria-") && typeof value === "boolean") node.setAttribute(name, value);
  else if (value === false || value == null) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}
