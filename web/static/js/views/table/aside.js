// What the coach says at the table: a hint, an exercise, or the offer to play a set out.

import { say, t } from '../../i18n.js';
import { announce, fill, h, icon, set } from '../../ui.js';

/** @import { Aside, Offer } from '../../game/types.js' */

/** @typedef {Offer | 'back'} Answer */

/** @type {Record<Answer, {key: string, label: () => string}>} */
const ANSWERS = {
  hint: { key: 'a', label: () => t('drill.answer') },
  next: { key: 'n', label: () => t('drill.next') },
  play_out: { key: 'o', label: () => t('drill.playOut') },
  back: { key: 'b', label: () => t('drill.back') },
};

/** @param {(answer: Answer) => void} take */
export function createAside(take) {
  const element = h('div', { class: 'aside', 'data-id': 'aside', hidden: true });
  /** @type {Answer[]} */
  let offered = [];
  let shown = '';

  /** @param {Answer} answer */
  function buttonOf(answer) {
    const { key, label } = ANSWERS[answer];
    return h('button', { type: 'button', class: answer === 'hint' ? 'button small' : 'button small primary', 'data-id': answer, 'aria-keyshortcuts': key.toUpperCase(), click: () => take(answer) }, label());
  }

  /** @param {Aside} [aside] */
  function render(aside) {
    const now = JSON.stringify(aside ?? '');
    if (now === shown) return; // or a press would lose its button
    shown = now;
    const focused = element.contains(document.activeElement);
    offered = aside?.offers ?? (aside?.title ? ['back'] : []);
    set(element, { hidden: !aside, 'data-mood': aside?.mood, 'data-exercise': !!aside?.title });
    if (!aside) return void fill(element);
    fill(element, icon(aside.mood === 'good' ? 'check' : aside.mood ? 'close' : 'bulb'), h('p', {}, aside.title && h('b', {}, say(aside.title)), say(aside.text)), offered.map(buttonOf));
    if (focused) element.querySelector('button')?.focus({ preventScroll: true });
    announce(say(aside.text));
  }

  return {
    element,
    render,
    /**
     * @param {string} key
     * @returns {boolean} whether it was an answer's
     */
    press(key) {
      const answer = offered.find((each) => ANSWERS[each].key === key);
      if (answer) take(answer);
      return !!answer;
    },
  };
}
