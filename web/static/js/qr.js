// Encodes text as a QR code (ISO/IEC 18004): bytes, at the lowest level of error correction.
// It is done in the page because a recovery code must not reach the server.

/** By version, from 1: how many blocks the data has, and how many check bytes each. */
const BLOCKS = [1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 4, 6];
const CHECKS = [7, 10, 15, 20, 26, 18, 20, 24, 30, 18, 20, 24, 26, 30, 22];

/** @type {((x: number, y: number) => number)[]} A module is inverted where its mask gives 0. */
const MASKS = [
  (x, y) => (x + y) % 2,
  (_, y) => y % 2,
  (x) => x % 3,
  (x, y) => (x + y) % 3,
  (x, y) => (Math.floor(x / 3) + (y >> 1)) % 2,
  (x, y) => ((x * y) % 2) + ((x * y) % 3),
  (x, y) => (((x * y) % 2) + ((x * y) % 3)) % 2,
  (x, y) => (((x + y) % 2) + ((x * y) % 3)) % 2,
];

/** @typedef {(number | undefined)[][]} Grid By row: 1 is dark, 0 is light, and the rest is free for data. */

const upTo = (/** @type {number} */ length) => Array.from({ length }, (_, i) => i);

/**
 * @param {number} value
 * @param {number} length
 */
const bitsOf = (value, length) => value.toString(2).padStart(length, '0');

/**
 * Multiplies in the field of 256 elements.
 * @param {number} a
 * @param {number} b
 */
const times = (a, b) => upTo(8).reduce((sum, i) => (sum << 1) ^ ((sum >> 7) * 0x11d) ^ (((b >> (7 - i)) & 1) * a), 0);

/**
 * Returns a block's Reed-Solomon check bytes.
 * @param {number[]} block
 * @param {number} count
 */
function checksOf(block, count) {
  let divisor = [1];
  for (let root = 1; divisor.length <= count; root = times(root, 2)) divisor = [...divisor, 0].map((term, i, terms) => term ^ times(terms[i - 1] ?? 0, root));
  return block.reduce((rest, byte) => rest.map((_, i) => (rest[i + 1] ?? 0) ^ times(divisor[i + 1], byte ^ rest[0])), Array(count).fill(0));
}

/**
 * Appends a BCH code's check bits.
 * @param {number} value
 * @param {number} divisor
 */
function protect(value, divisor) {
  const degree = 31 - Math.clz32(divisor);
  return (value << degree) | upTo(degree).reduce((rest) => (rest << 1) ^ ((rest >> (degree - 1)) * divisor), value);
}

/**
 * Draws all that is not data.
 * @param {number} version
 * @param {number} mask
 */
function frameOf(version, mask) {
  const size = 17 + 4 * version;
  /** @type {Grid} */
  const grid = upTo(size).map((y) => upTo(size).map((x) => (x === 6 || y === 6 ? 1 - ((x + y) % 2) : undefined)));
  /** @type {(left: number, top: number, rings: number[]) => void} */
  const target = (left, top, rings) => grid.forEach((row, y) => row.forEach((was, x) => (row[x] = rings[Math.max(Math.abs(x - left), Math.abs(y - top))] ?? was)));
  for (const [x, y] of [[3, 3], [size - 4, 3], [3, size - 4]]) target(x, y, [1, 1, 0, 1, 0]);

  const gaps = Math.floor(version / 7) + 1;
  const lines = version > 1 ? [6, ...upTo(gaps).map((i) => size - 7 - i * 2 * Math.ceil((size - 13) / gaps / 2))] : [];
  for (const x of lines) for (const y of lines) if (Math.min(x, y) > 6 || ![6, size - 7].includes(Math.max(x, y))) target(x, y, [1, 0, 1]);

  const format = protect(8 | mask, 0x537) ^ 0x5412;
  for (const i of upTo(15)) {
    const bit = (format >> i) & 1;
    grid[i < 6 ? i : i < 8 ? i + 1 : size - 15 + i][8] = bit;
    grid[8][i < 8 ? size - 1 - i : i === 8 ? 7 : 14 - i] = bit;
  }
  grid[size - 8][8] = 1;
  for (const i of upTo(version < 7 ? 0 : 18)) {
    const [far, near] = [size - 11 + (i % 3), Math.floor(i / 3)];
    grid[far][near] = grid[near][far] = (protect(version, 0x1f25) >> i) & 1;
  }
  return grid;
}

/**
 * Returns the free modules in the order that data fills them: up and down, two columns at a time.
 * @param {Grid} grid
 */
function routeThrough(grid) {
  const last = grid.length - 1;
  const columns = upTo(grid.length).filter((x) => x !== 6).reverse();
  const all = upTo(last / 2).flatMap((pair) => upTo(grid.length).flatMap((i) => [0, 1].map((side) => [columns[2 * pair + side], pair % 2 ? i : last - i])));
  return all.filter(([x, y]) => grid[y][x] === undefined);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} version
 * @param {number} room in bytes
 * @returns {string | undefined} the bits to draw, if they fit
 */
function streamOf(bytes, version, room) {
  const [count, checks] = [BLOCKS[version - 1], CHECKS[version - 1]];
  const size = room - count * checks;
  const bits = `0100${bitsOf(bytes.length, version < 10 ? 8 : 16)}${[...bytes].map((byte) => bitsOf(byte, 8)).join('')}0000`;
  const used = bits.length / 8;
  if (used > size) return undefined;
  const data = upTo(size).map((i) => (i < used ? parseInt(bits.slice(8 * i, 8 * i + 8), 2) : [0xec, 0x11][(i - used) % 2]));
  const blocks = upTo(count).map((i) => data.splice(0, Math.floor((size + i) / count)));
  const weave = (/** @type {number[][]} */ parts) => upTo(parts[count - 1].length).flatMap((i) => parts.flatMap((part) => part[i] ?? []));
  return [...weave(blocks), ...weave(blocks.map((block) => checksOf(block, checks)))].map((byte) => bitsOf(byte, 8)).join('');
}

/**
 * Counts what confuses a scanner: long runs, solid squares, false targets, and too much of one shade.
 * @param {string[]} rows
 */
function penaltyOf(rows) {
  const lines = [...rows, ...upTo(rows.length).map((x) => rows.map((row) => row[x]).join(''))].join(' ');
  const runs = (lines.match(/0{5,}|1{5,}/g) ?? []).reduce((sum, run) => sum + run.length - 2, 0);
  const squares = rows.slice(1).flatMap((row, y) => upTo(row.length - 1).filter((x) => /0000|1111/.test(row.slice(x, x + 2) + rows[y].slice(x, x + 2))));
  const targets = lines.match(/(?=00001011101|10111010000)/g) ?? [];
  const dark = rows.join('').replaceAll('0', '').length / rows.length ** 2;
  return runs + 3 * squares.length + 40 * targets.length + 10 * Math.floor(Math.abs(20 * dark - 10));
}

/**
 * @param {string} text
 * @returns {string[] | undefined} rows of 0 for light and 1 for dark, without a margin; nothing for over 520 bytes
 */
export function encodeQR(text) {
  const bytes = new TextEncoder().encode(text);
  for (let version = 1; version <= BLOCKS.length; version++) {
    const route = routeThrough(frameOf(version, 0));
    const bits = streamOf(bytes, version, route.length >> 3);
    if (!bits) continue;
    const masked = MASKS.map((spares, mask) => {
      const grid = frameOf(version, mask);
      route.forEach(([x, y], i) => (grid[y][x] = Number(bits[i] ?? 0) ^ Number(!spares(x, y))));
      return grid.map((row) => row.join(''));
    });
    const penalties = masked.map(penaltyOf);
    return masked[penalties.indexOf(Math.min(...penalties))];
  }
  return undefined;
}
