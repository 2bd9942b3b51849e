// Has the browser keep the page, so that it can be installed and opened without a network.

/** Call it once the engine has come, so that its files are copied from the cache. Plain http has no service workers. */
export function keepForOffline() {
  navigator.serviceWorker?.register('service-worker.js').catch(() => {}); // the page works without
}
