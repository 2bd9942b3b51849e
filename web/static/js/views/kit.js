// What the home screen does not wait for.

export { rematchOffer } from './ending.js';
export { filesScreen } from './review/files.js';
export { howtoScreen } from './howto.js';
export { practiceScreen } from './practice.js';
export { showProgress } from './progress.js';
export { reviewScreen } from './review.js';
export { roomScreen } from './room.js';
export { tableScreen } from './table.js';
export { confirmLeaving } from './table/farewell.js';
export { unfinishedScreen } from './unfinished.js';
export { guestScreen, searchBadge, waitingScreen } from './waiting.js';
