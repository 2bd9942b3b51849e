// The browser's IndexedDB, as promises.
//
//   slots    {index, key, holder, saved}: an identity, its tab, and its match in progress
//   pieces   that match's record, under [index, number]
//   kept     finished matches

const NAME = 'highlow';
const VERSION = 1;
const OPEN_TIMEOUT = 3000;

/** @typedef {Record<'slots' | 'pieces' | 'kept', IDBObjectStore>} Stores */

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    // Servers mounted on one origin have tickets of their own.
    const request = indexedDB.open(NAME + new URL('.', location.href).pathname, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore('slots', { keyPath: 'index' });
      request.result.createObjectStore('pieces');
      request.result.createObjectStore('kept', { keyPath: 'id' }).createIndex('ended', 'ended');
    };
    request.onsuccess = () => {
      const database = request.result;
      database.onversionchange = database.onclose = () => {
        database.close();
        opening = undefined;
      };
      resolve(database);
    };
    request.onerror = () => reject(request.error);
    setTimeout(() => reject(new Error('the database does not open')), OPEN_TIMEOUT);
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Does all of the work or none, and resolves once it is on disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => T | Promise<T>} work may wait for nothing but `resultOf`
 * @returns {Promise<T>}
 */
export async function transact(mode, work) {
  const database = await (opening ??= open());
  const transaction = database.transaction(['slots', 'pieces', 'kept'], mode, { durability: 'strict' });
  /** @type {Promise<boolean>} */
  const committed = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  const [slots, pieces, kept] = ['slots', 'pieces', 'kept'].map((name) => transaction.objectStore(name));
  let result;
  try {
    result = await work({ slots, pieces, kept });
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw error;
  }
  if (!(await committed)) throw transaction.error ?? new Error('the write was abandoned');
  return result;
}
