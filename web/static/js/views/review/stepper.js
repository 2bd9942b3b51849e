// The ways through a match's steps: a slider, four buttons, their keys, and the lines of the log.

import { t } from '../../i18n.js';
import { h, iconButton, set, shortcutOf, shownDialog } from '../../ui.js';

/**
 * @param {(step: number) => void} show calls `mark` with it
 * @param {() => void} speak what is on show, after a button or a key
 */
export function createStepper(show, speak) {
  let [at, end] = [0, 0];
  /** @type {HTMLElement[][]} the log's entries, by step */
  let entries = [];
  const targets = { first: () => 0, previous: () => at - 1, next: () => at + 1, last: () => end };
  /** @type {Record<string, () => number>} */
  const keys = { home: targets.first, arrowleft: targets.previous, arrowright: targets.next, end: targets.last };

  const log = h('ol', { class: 'log', tabindex: 0, 'data-repeats': true, 'aria-label': t('table.log') });
  const counter = h('span', { class: 'label', 'aria-hidden': true });
  const slider = h('input', { type: 'range', min: 0, 'aria-label': t('review.step'), 'data-id': 'step', input: () => show(slider.valueAsNumber) });
  const buttons = /** @type {const} */ (['first', 'previous', 'next', 'last']).map((id) =>
    iconButton(id, t(`review.step.${id}`), { class: 'button', 'data-id': id, 'data-repeats': true, click: () => step(targets[id]()) }),
  );
  const resizes = new ResizeObserver(scrollLog);

  /** @param {number} wanted */
  function step(wanted) {
    const from = at;
    show(Math.max(0, Math.min(end, wanted)));
    if (at !== from) speak();
  }

  /** A tall log shows a little of what comes next. */
  function scrollLog() {
    const latest = entries[at]?.at(-1);
    if (latest) log.scrollTop = latest.offsetTop + latest.offsetHeight - log.clientHeight * (log.clientHeight > 200 ? 0.7 : 1);
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const key = shortcutOf(event);
    if (!Object.hasOwn(keys, key) || shownDialog()) return;
    event.preventDefault();
    step(keys[key]());
  }

  return {
    log,
    counter,
    slider,
    buttons,
    /**
     * @param {HTMLElement[][]} groups the log's entries for each step, to the last
     * @param {number} [from] the first of these steps
     */
    write(groups, from = 0) {
      for (const entry of entries.slice(from).flat()) entry.remove();
      entries = [...entries.slice(0, from), ...groups.map((group, i) => group.map((entry) => set(entry, { click: () => show(from + i) })))];
      log.append(...groups.flat());
      set(slider, { max: (end = entries.length - 1) });
    },
    /**
     * @param {number} shown
     * @param {string} spoken
     * @param {boolean} [stay] the log is being read, and so is not scrolled
     */
    mark(shown, spoken, stay) {
      slider.value = String((at = shown));
      counter.textContent = `${at + 1} / ${end + 1}`;
      set(slider, { 'aria-valuetext': `${counter.textContent}. ${spoken}` });
      buttons.forEach((button, i) => set(button, { 'aria-disabled': at === (i < 2 ? 0 : end) }));
      entries.forEach((group, i) => group.forEach((entry) => set(entry, { 'aria-current': i === at ? 'step' : null, 'data-ahead': i > at })));
      if (!stay) scrollLog();
    },
    start() {
      resizes.observe(log);
      addEventListener('keydown', press);
    },
    stop() {
      resizes.disconnect();
      removeEventListener('keydown', press);
    },
  };
}
