// The browser's IndexedDB, as promises.
//
//   slots    {index, key, holder, saved, under}: a key, a tab, and its match in progress
//   pieces   that match's record, under [index, number]
//   kept     finished matches
//
// WebKit cuts a background tab's connection without a word, and a busy machine is slow
// to open one. So no failure is final: the work is tried again on a new connection.

import { MOUNT, askToPersist } from '../stored.js';

const TRIES = 3;
const RETRY_PAUSE = 150;
/** For a connection to open, or a transaction to end. */
const PATIENCE = 8000;
/** The work that follows on a hang's heels fails at once, and does not add its own wait. */
const AFTER_HANG = 1000;

/**
 * @template {string} Name
 * @typedef {object} Schema
 * @property {string} name
 * @property {number} version
 * @property {Name[]} stores
 * @property {(database: IDBDatabase) => void} create
 */

/** @typedef {Record<'slots' | 'pieces' | 'kept', IDBObjectStore>} Stores */

const hang = () => new DOMException('the database does not answer', 'TimeoutError');

/** @param {Schema<string>} schema */
async function open({ name, version, create }) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => create(request.result);
  const database = await resultOf(request);
  database.onversionchange = () => database.close();
  return database;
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
 * @template T
 * @param {Promise<T>} awaited
 * @returns {Promise<T>}
 */
function inTime(awaited) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(hang()), PATIENCE);
    awaited.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * @template T
 * @param {IDBDatabase} database
 * @param {string[]} names of its stores
 * @param {IDBTransactionMode} mode
 * @param {(stores: Record<string, IDBObjectStore>) => T | Promise<T>} work
 */
async function attempt(database, names, mode, work) {
  const transaction = database.transaction(names, mode, { durability: 'strict' });
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error('the write was abandoned'));
  });
  const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
  try {
    const worked = (async () => work(stores))();
    return (await inTime(Promise.all([worked, committed])))[0];
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
    throw error;
  }
}

/**
 * Returns the way to work on a database, which is opened when it is first needed.
 * @template {string} Name
 * @param {Schema<Name>} schema
 */
export function transactorOf(schema) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opening;
  let hungAt = 0;

  /**
   * Does all of the work or none, and resolves once it is on disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(stores: Record<Name, IDBObjectStore>) => T | Promise<T>} work may be run again, and may wait for nothing but `resultOf`
   * @returns {Promise<T>}
   */
  async function transact(mode, work) {
    if (Date.now() - hungAt < AFTER_HANG) throw hang();
    if (mode === 'readwrite') askToPersist();
    for (let tries = 1, hung = false; ; tries++) {
      const connection = (opening ??= open(schema));
      try {
        return await attempt(await inTime(connection), schema.stores, mode, work);
      } catch (error) {
        if (opening === connection) opening = undefined;
        connection.then((database) => database.close(), () => {});
        const hangs = error instanceof DOMException && error.name === 'TimeoutError';
        if (hung && hangs) hungAt = Date.now();
        if (tries === TRIES || (hung && hangs)) throw error;
        hung ||= hangs;
        if (tries > 1) await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
      }
    }
  }
  return transact;
}

export const transact = transactorOf({
  name: `highlow${MOUNT}`,
  version: 1,
  stores: ['slots', 'pieces', 'kept'],
  create(database) {
    database.createObjectStore('slots', { keyPath: 'index' });
    database.createObjectStore('pieces');
    database.createObjectStore('kept', { keyPath: 'id' }).createIndex('ended', 'ended');
  },
});
