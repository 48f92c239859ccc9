// Changes a tree to match new HTML while keeping its elements, so that focus, carets and open folds survive.

export const takesText = (control) => control?.type === "text" || control?.type === "textarea";

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  const { key, press, x, y } = node.dataset;
  // What follows § is the turn that a button belongs to. It stays the same button in the next.
  const deed = press?.split("§")[0];
  return `${node.nodeName} ${x ? `${x},${y}` : (key ?? node.dataset.term ?? deed ?? node.dataset.do ?? node.id)}`;
}

/** `content` is HTML or a fragment, to which `prepare` may add. `typing` is a box whose value must be left alone. */
export function morph(element, content, typing, prepare) {
  const model =
    typeof content === "string"
      ? Object.assign(document.createElement("template"), { innerHTML: content }).content
      : content;
  prepare?.(model);
  morphChildren(element, model);
  // Once a reader has touched a control, it stops following its attributes.
  for (const control of element.querySelectorAll("[name]")) {
    if (control.nodeName === "SELECT") choose(control, control.querySelector("[selected]")?.index ?? 0);
    else if (!takesText(control)) control.checked = control.defaultChecked;
    else if (control !== typing && !isBeingTyped(control)) control.value = control.defaultValue;
  }
}

// Choosing even the same option makes the browser measure every one again, and there may be hundreds.
function choose(select, index) {
  if (select.selectedIndex !== index) select.selectedIndex = index;
}

// Python tidies the spaces in what it stores, and the reader may be between two words.
const isBeingTyped = (box) =>
  box.value === box.defaultValue ||
  (box === document.activeElement && box.value.trim().replace(/\s+/g, " ") === box.defaultValue);

function morphChildren(parent, model) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    if (spare.has(key)) spare.get(key).push(child);
    else spare.set(key, [child]);
  }
  const pairs = Array.from(model.childNodes, (wanted) => [spare.get(keyOf(wanted))?.shift(), wanted]);
  // Removing first means that the children which stay rarely have to move.
  for (const leftovers of spare.values()) for (const child of leftovers) child.remove();
  let next = parent.firstChild;
  for (const [kept, wanted] of pairs) {
    if (kept && !kept.isEqualNode(wanted)) morphNode(kept, wanted);
    // One child that has gone further back, as in an order of play, must not make all the others move.
    if (kept && kept === next?.nextSibling) next = kept;
    if (kept && kept === next) next = next.nextSibling;
    else parent.insertBefore(kept ?? wanted, next);
  }
}

function morphNode(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = model.data;
    return;
  }
  const stays = (name) =>
    model.hasAttribute(name) || name === "data-landed" || (name === "open" && node.nodeName === "DETAILS");
  for (const name of node.getAttributeNames()) if (!stays(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  morphChildren(node, model);
  node.morphed?.();
}
