// Changes a tree to match new HTML while keeping its elements, so that focus, carets and open folds survive.

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return "";
  const { key, press, x, y } = node.dataset;
  return `${node.nodeName} ${x ? `${x},${y}` : (key ?? press ?? node.dataset.do ?? node.id)}`;
}

/** `typing` is a text box whose value must be left alone. */
export function morph(element, html, typing) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content, typing);
}

function morphChildren(parent, model, typing) {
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
    if (kept) morphNode(kept, wanted, typing);
    if (kept && kept === next) next = next.nextSibling;
    else parent.insertBefore(kept ?? wanted, next);
  }
}

function morphNode(node, model, typing) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  const value = model.value;
  const keeps = (name) => name === "open" && node.nodeName === "DETAILS";
  for (const name of node.getAttributeNames())
    if (!model.hasAttribute(name) && !keeps(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  morphChildren(node, model, typing);
  if (node.type === "checkbox" || node.type === "radio") node.checked = model.hasAttribute("checked");
  else if (node.matches("input[name], select") && node !== typing && node.value !== value) node.value = value;
  node.morphed?.();
}
