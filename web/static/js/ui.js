// Builds elements. Strings only ever become text nodes, so no name can be markup.

const SVG = 'http://www.w3.org/2000/svg';

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [dispose] called when another screen takes its place
 */

/**
 * Sets attributes. A function listens to the event of that name; false, null and
 * undefined leave the attribute out, except that ARIA spells its booleans.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (name.startsWith('aria-') && typeof value === 'boolean') element.setAttribute(name, String(value));
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const kept = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS(SVG, tag), attributes), ...children);
}

/** @param {string} name of a symbol in assets/icons.svg, which the page has inline */
export function icon(name) {
  return svg('svg', { class: 'icon', 'aria-hidden': true }, svg('use', { href: `#i-${name}` }));
}

/**
 * @param {string} name of the icon
 * @param {string} label
 * @param {Attributes} attributes
 */
export function iconButton(name, label, attributes) {
  return h('button', { type: 'button', class: 'icon-button', 'aria-label': label, title: label, ...attributes }, icon(name));
}

/**
 * A dialog that has been closed stays in the document until the next frame.
 * @returns {HTMLDialogElement | null}
 */
export const shownDialog = () => document.querySelector('dialog[open]');

/**
 * Opens a modal dialog in place of any other. Escape or a click outside it cancels it.
 * @param {string} label
 * @param {(close: () => void) => Child[]} content
 */
export function openDialog(label, content) {
  const dialog = h('dialog', { class: 'dialog', 'aria-label': label, close: () => dialog.remove() });
  dialog.addEventListener('click', (event) => event.target === dialog && dialog.close());
  fill(dialog, h('div', { class: 'panel' }, content(() => dialog.close())));
  shownDialog()?.close();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Has a screen reader say something.
 * @param {string} text
 */
export function announce(text) {
  const region = document.getElementById('announcer');
  if (!region || !text) return;
  region.append(h('p', {}, text));
  while (region.childElementCount > 8) region.firstElementChild?.remove();
}

/**
 * Saves bytes as a file.
 * @param {string} name
 * @param {Uint8Array | string | Blob} data
 */
export function download(name, data) {
  const url = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (data)], { type: 'application/octet-stream' }));
  h('a', { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Returns the key of a shortcut, or '' for one that belongs to a field or the browser.
 * A field that holds no text keeps only the keys with names, such as the arrows.
 * @param {KeyboardEvent} event
 */
export function shortcutOf(event) {
  const field = event.target instanceof Element && event.target.matches('input, textarea, select') && event.target;
  const typing = field && (event.key.length > 1 || !field.matches('select, [type=checkbox], [type=radio], [type=range]'));
  return typing || event.ctrlKey || event.metaKey || event.altKey ? '' : event.key.toLowerCase();
}

/** @param {number} seconds as in 1:05 */
export const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
