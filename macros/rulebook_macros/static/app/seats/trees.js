// A view travels as plain data: each element is a list of its name, its attributes and its children.
// No markup from another device is ever parsed. Only these parts are built, and none can run, load or link to anything.

const names = (text) => new Set(text.trim().split(/\s+/));
const DRAWN = names("svg path text title");
const CONTROLS = names("input select textarea");
const ELEMENTS = names(`
  p span strong b em small dl dt dd ol li table thead tbody tr th td caption details summary
  form fieldset legend label button option input select textarea svg path text title`);
const PLAIN = names(`
  role title value checked selected open tabindex inputmode enterkeyhint spellcheck novalidate rows reversed start
  scope viewBox d transform x y font-size aria-label aria-pressed aria-expanded aria-disabled aria-invalid aria-hidden
  data-key data-press data-do data-scope data-tone data-colour data-x data-y data-flag data-min data-max data-step
  data-insert data-wide data-across data-filled data-mark data-even data-playable data-primary data-headline data-total
  aria-current data-side data-out data-icon data-drag data-cost data-via data-axes data-zoom data-pick data-option
  data-at data-text data-term data-meaning data-look data-list data-acts`);
const OWN_ID = /^seat[\w -]*$/;
const PATTERNS = new Map([
  ["class", /^rb-[\w-]+(?: rb-[\w-]+)*$/],
  ["style", /^(?:(?:--share|--columns|--rows|--left|--top|--size):[\d/%]+;?)+$/],
  ["type", /^(?:text|checkbox|radio|button|submit)$/],
  ["autocomplete", /^off$/],
  ["id", OWN_ID],
  ["for", OWN_ID],
  ["aria-describedby", OWN_ID],
]);
const DEEPEST = 40;

const isAllowed = (tag, name, value) =>
  typeof value === "string" &&
  (PLAIN.has(name) || PATTERNS.get(name)?.test(value) || (name === "name" && CONTROLS.has(tag)));

/** Of HTML that this device's own Python has made. */
export function treeOf(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const described = (node) =>
    node.nodeType === Node.TEXT_NODE
      ? node.data
      : [
          node.localName,
          Object.fromEntries(Array.from(node.attributes, ({ name, value }) => [name, value])),
          ...Array.from(node.childNodes, described),
        ];
  return Array.from(template.content.childNodes, described);
}

/** Throws if the tree is not one. */
export function built(tree, depth = 0) {
  if (depth > DEEPEST) throw new RangeError("The view is nested too deeply.");
  const fragment = document.createDocumentFragment();
  for (const node of tree) {
    if (typeof node === "string") {
      fragment.append(node);
      continue;
    }
    const [wanted, attributes, ...children] = node;
    const tag = ELEMENTS.has(wanted) ? wanted : "div";
    const made = DRAWN.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes))
      if (isAllowed(tag, name, value)) made.setAttribute(name, value);
    made.append(built(children, depth + 1));
    fragment.append(made);
  }
  return fragment;
}
