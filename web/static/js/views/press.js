/**
 * Follows presses on an element, whose controls must not be replaced during one: that would lose its click.
 * @param {HTMLElement} element
 * @param {() => void} [afterClick]
 * @returns {() => boolean} whether one is under way
 */
export function followPress(element, afterClick) {
  let pressed = false;
  element.addEventListener('pointerdown', () => {
    pressed = true;
    const press = new AbortController();
    const release = () => {
      press.abort();
      setTimeout(() => {
        pressed = false;
        afterClick?.();
      });
    };
    for (const end of ['pointerup', 'pointercancel', 'contextmenu']) addEventListener(end, release, { signal: press.signal });
  });
  return () => pressed;
}
