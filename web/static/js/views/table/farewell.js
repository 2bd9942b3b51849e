// The questions before a match is given up.

import { t } from '../../i18n.js';
import { h, openDialog } from '../../ui.js';

/**
 * @param {string} question
 * @param {() => void} resign
 * @param {() => void} [suspend] offered too, if given
 */
function ask(question, resign, suspend) {
  openDialog(question, (close) => {
    /**
     * @param {string} id
     * @param {string} label
     * @param {() => void} [then]
     */
    const answer = (id, label, then) => {
      const click = () => {
        close();
        then?.();
      };
      return h('button', { type: 'button', class: then === resign ? 'button primary danger' : 'button', 'data-id': id, click }, label);
    };
    return [
      h('h2', {}, question),
      suspend && h('p', { class: 'dim' }, t('leave.help')),
      h('div', { class: 'row' }, answer('cancel', t('leave.keepPlaying')), suspend && answer('suspend', t('leave.stepAway'), suspend), answer('confirm', t('leave.resign'), resign)),
    ];
  });
}

/** @param {() => void} resign */
export const confirmResignation = (resign) => ask(t('leave.resignAsk'), resign);

/** @param {(how?: {suspend: boolean}) => void} leave */
export const confirmLeaving = (leave) => ask(t('leave.ask'), () => leave(), () => leave({ suspend: true }));
