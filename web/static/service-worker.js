// Keeps one version of the page and its files, for when the server cannot be reached.
// The server is always asked for the page first, so an upgrade takes one reload.

/** The server fills these in, which also makes this script new with each version. */
const STATIC = '{{static}}';
const FILES = '{{files}}'.split(' ');

/** A network that neither answers nor fails, as at the edge of a Wi-Fi. */
const PATIENCE = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = worker.registration.scope;
const CACHES = `highlow ${PAGE} `;

async function install() {
  const cache = await caches.open(CACHES + STATIC);
  const page = await fetch(PAGE);
  if (!(await page.clone().text()).includes(STATIC)) throw new Error('the server has another version by now');
  await cache.addAll(FILES.map((file) => `${STATIC}/${file}`));
  await cache.put(PAGE, page);
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHES) && name !== CACHES + STATIC);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request | string} request */
const kept = (request) => caches.match(request, { cacheName: CACHES + STATIC, ignoreVary: true }).catch(() => undefined);

/** @param {Request} request */
async function page(request) {
  const fresh = fetch(request);
  /** @type {Response | undefined} */
  const answer = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE))]).catch(() => undefined);
  return answer && answer.status < 500 ? answer : ((await kept(PAGE)) ?? fresh);
}

/**
 * Fetches what was not kept at first, and keeps it now.
 * @param {Request} request
 */
async function late(request) {
  const response = await fetch(request);
  const copy = response.status === 200 && response.clone();
  if (copy) caches.open(CACHES + STATIC).then((cache) => cache.put(request, copy)).catch(() => {});
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === 'navigate' && [PAGE, `${PAGE}index.html`].includes(address)) event.respondWith(page(request));
  else if (address.startsWith(`${PAGE}${STATIC}/`)) event.respondWith(kept(request).then((file) => file ?? late(request)));
});

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.matchAll({ type: 'window' }).then((tabs) => tabs.find((tab) => tab.url.includes('#/play'))?.focus()));
});
