// Makes text of what a host imports or pastes.

import { ask } from './store.js';

/** @import { Reply } from './types.js' */

export const MAX_SIZE = 1 << 20;

/** What a host can choose from, by TextDecoder's names. */
export const ENCODINGS = {
  'utf-8': 'UTF-8',
  shift_jis: 'Shift_JIS',
  'windows-1252': 'Windows-1252',
  'euc-jp': 'EUC-JP',
  'iso-2022-jp': 'ISO-2022-JP',
  'euc-kr': 'EUC-KR',
  gbk: 'GBK',
  big5: 'Big5',
  'windows-1250': 'Windows-1250',
  'windows-1251': 'Windows-1251',
  macintosh: 'Mac OS Roman',
  'utf-16le': 'UTF-16LE',
  'utf-16be': 'UTF-16BE',
};

/**
 * @param {string} code
 * @returns {Reply}
 */
export const refused = (code) => ({ refusal: { code, subject: '', row: 0 } });

/**
 * Returns a table's rows, as a spreadsheet would copy them. The document that it is parsed into runs and loads nothing.
 * @param {string} html
 */
export function cellsOf(html) {
  const quoted = (/** @type {string} */ cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
  const rows = [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll('tr')];
  return rows.map(({ cells }) => `${[...cells].map((cell) => quoted(String(cell.textContent).replace(/[\t\r\n]+/g, ' ').trim())).join('\t')}\n`).join('');
}

/**
 * @param {File} file
 * @param {string} [named] its encoding, if the host has chosen one
 * @returns {Promise<Reply & {text?: string}>}
 */
export async function readFile(file, named) {
  if (file.size > MAX_SIZE) return refused('too_large');
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return refused('no_file');
  const bytes = new Uint8Array(buffer);
  const reply = await ask({ do: 'encoding', encoding: named }, bytes);
  if (reply.refusal) return reply;
  const text = new TextDecoder(reply.encoding).decode(bytes);
  return { ...reply, text: (text.trimStart().startsWith('<') && cellsOf(text)) || text };
}
