// Makes the tiles, and each name in its tile, as large as the screen allows.

const TILE_ASPECT = 1.75;
// Of the largest size of a name.
const SMALLEST_NAME = 0.3;
const SMALLEST_WITH_WHOLE_WORDS = 0.48;

/**
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
function bestColumns(count, width, height) {
  const size = (/** @type {number} */ columns) => Math.min(width / columns / TILE_ASPECT, height / Math.ceil(count / columns));
  let best = 1;
  for (let columns = 2; columns <= count; columns++) if (size(columns) > size(best)) best = columns;
  return best;
}

/** @param {HTMLElement} name */
const spills = (name) => name.offsetHeight > Number(name.parentElement?.clientHeight) || name.scrollWidth > name.clientWidth;

/**
 * Shrinks all the names that spill together, so that a step costs one layout.
 * @param {HTMLElement[]} names
 * @param {boolean} broken whether a word may be split between lines
 * @param {number} smallest
 * @returns {HTMLElement[]} those that still spill
 */
function fitNames(names, broken, smallest) {
  for (const name of names) name.toggleAttribute('data-broken', broken);
  for (let scale = 1; names.length && scale >= smallest; scale *= 0.93) {
    for (const name of names) name.style.setProperty('--fit', String(scale));
    names = names.filter(spills);
  }
  return names;
}

/** @param {HTMLElement} grid */
export function layOut(grid) {
  const count = grid.childElementCount;
  const columns = bestColumns(count, grid.clientWidth, grid.clientHeight);
  grid.style.setProperty('--columns', String(columns));
  const names = [.../** @type {NodeListOf<HTMLElement>} */ (grid.querySelectorAll('.quiz-name bdi'))];
  fitNames(fitNames(names, false, SMALLEST_WITH_WHOLE_WORDS), true, SMALLEST_NAME);
}
