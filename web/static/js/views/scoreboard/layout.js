// Makes the tiles, and each name in its tile, as large as the screen allows.

const TILE_ASPECT = 1.75;
const SMALLEST_NAME = 0.3; // of the largest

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

/**
 * Shrinks all the names that spill together, so that a step costs one layout.
 * @param {HTMLElement[]} names
 */
function fitNames(names) {
  const spills = (/** @type {HTMLElement} */ name) => name.offsetHeight > Number(name.parentElement?.clientHeight);
  for (let scale = 1; names.length && scale >= SMALLEST_NAME; scale *= 0.93) {
    for (const name of names) name.style.setProperty('--fit', String(scale));
    names = names.filter(spills);
  }
}

/** @param {HTMLElement} grid */
export function layOut(grid) {
  const count = grid.childElementCount;
  const columns = bestColumns(count, grid.clientWidth, grid.clientHeight);
  grid.style.setProperty('--columns', String(columns));
  fitNames([.../** @type {NodeListOf<HTMLElement>} */ (grid.querySelectorAll('.quiz-name bdi'))]);
}
