// What the home screen does not wait for.

export { reviewScreen } from './review.js';
export { tableScreen } from './table.js';
export { confirmResignation } from './table/farewell.js';
export { t as tableWords } from './table/strings.js';
