// Finding and making elements. Strings always become text nodes, never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no such element: #${id}`);
  return /** @type {T} */ (found);
}

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
export const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** @param {ParentNode} root */
export const inputsIn = (root) => Array.from(root.querySelectorAll("input"));

/**
 * @template {Element} T
 * @param {T} node @param {Attributes} attributes @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Leaves unchanged text alone, which spares the layout and screen readers.
 * @param {string} id @param {string | number} text */
export function setText(id, text) {
  const node = byId(id);
  if (node.textContent !== String(text)) node.textContent = String(text);
}

/** Calls back with the value of whichever radio button inside `id` is chosen.
 * @param {string} id @param {(value: any) => void} onChoice */
export function onRadio(id, onChoice) {
  byId(id).addEventListener("change", (event) => onChoice(/** @type {HTMLInputElement} */ (event.target).value));
}

/** @param {string} id @param {string} value */
export function checkRadio(id, value) {
  for (const radio of inputsIn(byId(id))) radio.checked = radio.value === value;
}

/** The first cell of each row is its heading.
 * @param {string[]} columns @param {(Child | Child[])[][]} rows */
export function table(columns, rows) {
  /** @param {Child | Child[]} content @param {number} column */
  const cell = (content, column) => html(column ? "td" : "th", { scope: !column && "row" }, ...[content].flat());
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...columns.map((name) => html("th", { scope: "col" }, name)))),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell)))),
  );
}

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A box that scrolls sideways, with a hint that shows only while it is too narrow.
 * @param {string} id @param {string} hintId @returns {(content: Node) => void} Fills it. */
export function scrollingBox(id, hintId) {
  const box = byId(id);
  const hint = () => (byId(hintId).hidden = box.scrollWidth <= box.clientWidth);
  new ResizeObserver(() => requestAnimationFrame(hint)).observe(box);
  return (content) => {
    box.replaceChildren(content);
    hint();
  };
}

/** Selects a field's text, and says whether it could be copied too: plain HTTP has no clipboard, and a browser may refuse.
 * @param {HTMLInputElement} field */
export async function copyFrom(field) {
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false;
  }
}

/** Writes the server's numbers into the page's prose, wherever an element has `data-rule`.
 * @param {Record<string, unknown>} rules */
export function showRules(rules) {
  for (const blank of all("[data-rule]")) blank.textContent = String(rules[blank.dataset.rule ?? ""] ?? "…");
}
