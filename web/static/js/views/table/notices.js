// What holds a match up, or puts it at risk. It takes its own room, so that it hides nothing.

import { say, t } from '../../i18n.js';
import { announce, fill, h, icon, set } from '../../ui.js';
import { clock } from './clock.js';
import { redraw } from './redraw.js';

/** @import { Frame } from '../../game/types.js' */

/** @param {boolean} unsaved */
export function createNotices(unsaved) {
  const notice = h('p', { class: 'notice', 'data-id': 'notice', hidden: true });
  const warning = h('p', { class: 'notice bad', role: 'alert', 'data-id': 'unsaved', hidden: true });
  let said = '';

  /** @param {boolean} now */
  function warn(now) {
    if (warning.hidden === now) fill(set(warning, { hidden: !now }), now && [icon('warning'), t('table.unsaved')]);
  }

  warn(unsaved);
  return {
    element: h('div', { class: 'notices' }, notice, warning),
    /** @param {Frame} frame */
    render(frame) {
      const text = frame.notice ? say(frame.notice) : '';
      redraw(set(notice, { hidden: !text }), `${text} ${frame.countdown}`, () => [icon('warning'), h('span', {}, text), clock(frame.countdown)]);
      if (text !== said) announce((said = text));
    },
    warn,
  };
}
