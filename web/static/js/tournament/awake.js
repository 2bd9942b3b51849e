// Keeps the screen on, where the browser can: a phone that has locked itself misses its table.

/** Gives a switch, which holds whenever the tab is in sight. */
export function stayAwake() {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let lock;

  function request() {
    lock = navigator.wakeLock?.request('screen').catch(() => {}) ?? Promise.resolve(); // the tab is hidden, or the battery low
  }

  /** @param {boolean} wanted */
  function hold(wanted) {
    if (wanted === !!lock) return;
    void lock?.then((held) => held?.release());
    lock = undefined;
    // A hidden tab loses its lock.
    if (wanted) document.addEventListener('visibilitychange', request);
    else document.removeEventListener('visibilitychange', request);
    if (wanted) request();
  }

  return hold;
}
