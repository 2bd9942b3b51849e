// Keeps the page from taking an input for one that the person did not mean. The second
// half of a double tap lands on whatever the first has put in its place.

const DOUBLE_MS = 500;
const DOUBLE_PX = 32;

/** Controls that are made to be worked in quick succession say so. */
const REPEATABLE = '[data-repeats]';
const PRESSABLE = 'button, a[href]';

/**
 * @param {Event} event
 * @param {string} selector
 */
const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

function guardTaps() {
  /** @type {PointerEvent | undefined} the end of the last tap that counted */
  let last;
  let echo = false;

  /** @param {PointerEvent} event */
  function press(event) {
    const near = !!last && event.timeStamp - last.timeStamp < DOUBLE_MS && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_PX;
    echo = near && !within(event, REPEATABLE);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (!event.detail) return; // made by a key or a script
    // Or the next Space or Enter, which are shortcuts, would press it again.
    /** @type {HTMLElement | null} */ (within(event, PRESSABLE))?.blur();
    if (!echo) return;
    echo = false;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener('pointerdown', press, true);
  addEventListener('pointerup', (event) => echo || (last = event), true);
  addEventListener('click', click, true);
}

/** Enter, held or struck twice, does not go on to press the button that has just been given the focus. */
function guardKeys() {
  /** @type {KeyboardEvent | undefined} */
  let last;

  /** @param {KeyboardEvent} event */
  function press(event) {
    const presses = (event.key === 'Enter' || event.key === ' ') && within(event, PRESSABLE) && !within(event, REPEATABLE);
    const echo = last?.key === event.key && last.target !== event.target && event.timeStamp - last.timeStamp < DOUBLE_MS;
    if (presses && (event.repeat || echo)) event.preventDefault();
    else last = event;
  }

  addEventListener('keydown', press, true);
}

export function guardInput() {
  guardTaps();
  guardKeys();
}
