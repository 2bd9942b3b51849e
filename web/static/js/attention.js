// Calls back a player who has turned to another tab or window.

import { playSound } from './sound.js';

const TAG = 'highlow';

let title = 'highlow';
let call = '';
/** @type {Notification | undefined} */
let notification;

const isAway = () => document.hidden || !document.hasFocus();

/** @param {string} [text] the screen's, which a call hides until the player is back */
export function showTitle(text = title) {
  title = text;
  document.title = call ? `● ${call}` : title;
}

export const mayAskToNotify = () => 'Notification' in window && isSecureContext && Notification.permission === 'default';

/** @param {string} text */
async function notify(text) {
  if (!('Notification' in window) || Notification.permission !== 'granted') return;
  const options = { tag: TAG, icon: new URL('../assets/icon-192.png', import.meta.url).href };
  try {
    notification = new Notification(text, options);
    notification.onclick = () => window.focus();
  } catch {
    // A phone lets only a service worker show one.
    const registration = await navigator.serviceWorker?.getRegistration();
    await registration?.showNotification(text, options);
    [notification] = (await registration?.getNotifications({ tag: TAG })) ?? [];
  }
}

/**
 * Chimes and, for a player who is not looking, says why in the title and in a notification.
 * @param {string} text
 */
export function callBack(text) {
  playSound('found');
  if (!isAway()) return;
  call = text;
  showTitle();
  notify(text).catch(() => {}); // the title is there
}

function answer() {
  if (document.hidden) return;
  call = '';
  showTitle();
  notification?.close();
}

addEventListener('focus', answer);
document.addEventListener('visibilitychange', answer);
