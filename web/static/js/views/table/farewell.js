// The questions before a match is given up.

import { h, openDialog } from '../../ui.js';
import { t } from './strings.js';

/**
 * @param {string} question
 * @param {() => void} resign
 * @param {() => void} [suspend] offered too, if given
 */
export function confirmResignation(question, resign, suspend) {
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
      suspend && h('p', { class: 'dim' }, t('leaveHelp')),
      h('div', { class: 'row' }, answer('cancel', t('keepPlaying')), suspend && answer('suspend', t('suspend'), suspend), answer('confirm', t('resign'), resign)),
    ];
  });
}
