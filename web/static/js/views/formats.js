// What differs between the formats of a match. The table and the review ask here, and name none.

import { sets } from './sets/format.js';
import { z } from './z/format.js';

/** @import { Catalog, Frame, Settings, View } from '../game/types.js' */
/** @import { Child } from '../ui.js' */
/** @import { Scenes, Stagecraft } from './table/drama.js' */

/**
 * @typedef {object} Format
 * @property {{kind: string, key: string, icon: string, caption: (view: View) => string}} decline the move that is not a call
 * @property {(catalog: Catalog) => {element: HTMLElement, figure: HTMLElement, render: (frame: Frame, seat: number) => void}} createStanding how far one player has come
 * @property {() => {element: HTMLElement, figure: HTMLElement, render: (frame: Frame) => void}} createStake what lies beside the base
 * @property {(frame: Frame, seat: number) => Child} playerMark beside a name at the table
 * @property {(frame: Frame, seat: number) => Child} readyMark below a name at the ready check
 * @property {(craft: Stagecraft) => Scenes} scenes for its own events
 * @property {(view: View, catalog: Catalog) => string} progress
 * @property {(view: View) => string} status '' where it is enough to say whose turn it is
 * @property {(view: View) => string} situation spoken as the player's turn begins
 * @property {() => string} itemLimit
 * @property {(view: View) => string} readyTitle
 * @property {(settings: Settings) => string} goal
 * @property {(view: View, opener: string) => string} draftHeading the opener is '' for the player
 * @property {() => string} pickHelp the order of an alternating draft
 * @property {(view: View, seat: number) => Child[]} final a player's figure at the end
 * @property {(view: View) => number} chapter numbers the parts of the review's chart
 * @property {boolean} hasSets so that the coach has a set's chances to tell
 */

/**
 * @param {Settings} [settings]
 * @returns {Format}
 */
export function formatOf(settings) {
  return settings?.format === 'z' ? z : sets;
}
