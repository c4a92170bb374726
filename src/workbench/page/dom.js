// Builds elements. Strings only ever become text, so nothing in a level can become markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes Functions are listeners, and names that start with `--` are style properties.
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function html(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 * @returns {SVGElementTagNameMap[T]}
 */
export function svg(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces the children. The focus goes to the new element with the `data-key` of the one that had it.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 * @returns {void}
 */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const nodes = children.flat().filter((child) => child || child === 0).map((child) => (child instanceof Node ? child : String(child)));
  element.replaceChildren(...nodes);
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @type {(label: string, click: (event: MouseEvent) => void, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, click, attributes = {}) =>
  html("button", { type: "button", "data-key": label, click, ...attributes }, label);

/** @type {(label: string, control: HTMLElement) => HTMLLabelElement} */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/** @type {(submit: () => void, attributes: Attributes, ...children: (Child | Child[])[]) => HTMLFormElement} */
export const form = (submit, attributes, ...children) =>
  html("form", { ...attributes, submit: (/** @type {Event} */ event) => (event.preventDefault(), submit()) }, ...children);

/**
 * Keeps what is chosen, if it is still there.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} options
 * @returns {HTMLSelectElement}
 */
export function offer(select, options) {
  const [chosen, all] = [select.length ? select.value : null, JSON.stringify(options)];
  if (select.dataset.options === all) return select;
  select.dataset.options = all;
  fill(select, options.map(([value, label]) => html("option", { value }, label)));
  if (chosen !== null && options.some(([value]) => value === chosen)) select.value = chosen;
  return select;
}

/** @type {(text: string) => Child[]} Sets a sentence that has the level's own words in backquotes. */
export const quoted = (text) => text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/** @type {(drawing: string) => string} As an image, an SVG can run nothing. */
export const svgAddress = (drawing) => `data:image/svg+xml,${encodeURIComponent(drawing)}`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(seconds: number) => string} */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @type {(event: KeyboardEvent) => boolean} Returns whether the key belongs to a control that has the focus. */
export function isTyped({ target, key }) {
  if (target instanceof HTMLInputElement && target.type === "range") return /^(Arrow|Home|End|Page)/.test(key);
  if (target instanceof HTMLButtonElement || target instanceof HTMLAnchorElement) return key === "Enter" || key === " ";
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
}
