// The shapes that the engine and the screens exchange. Pairs are indexed by seat.

/** @typedef {'en' | 'ja'} Language */
/** @typedef {Record<Language, string>} Text */

/**
 * @typedef {object} Catalog What the engine knows and the page only shows.
 * @property {Record<string, {name: string, kind: string, text: Text}>} items in the rules' order
 * @property {Record<string, Text>} targets the label of every target
 * @property {string[]} emotes
 * @property {string[]} levels of the practice bot, easiest first
 * @property {number} points_per_set
 * @property {number} decks_per_set
 * @property {number} decks_per_z
 * @property {{correct: number, misses: number}[]} stages that a Z match's winner clears
 * @property {string} values the name of the master's file
 * @property {number} max_progress how many matches tell a player's progress
 */

/**
 * @typedef {object} Settings Clocks are seconds, or -1 for off.
 * @property {string} format
 * @property {string} draft
 * @property {number} sets 0 in a Z match
 * @property {number} clock
 * @property {number} draft_clock
 * @property {number} ready_clock
 * @property {boolean} odds
 */

/** @typedef {{kind: string, item?: string, target?: string, ranking?: string[]}} Action */
/** @typedef {{card: number, face_up: boolean, spied: boolean}} Slot */

/**
 * @typedef {object} GameEvent See game.Event for the fields of each kind.
 * @property {string} kind
 * @property {number} seat
 * @property {Action} [action]
 * @property {string} [item]
 * @property {number} [card]
 * @property {number} [points]
 * @property {number} [number]
 * @property {number[]} [score]
 * @property {number[]} [slots]
 * @property {number[]} [cards]
 * @property {string[]} [offer]
 */

/**
 * @typedef {object} Racer See game.Racer.
 * @property {number} stage
 * @property {number} correct
 * @property {number} wrong
 * @property {'playing' | 'resting' | 'out' | 'won'} status
 * @property {number} clear_at
 * @property {number} out_at
 */

/** @typedef {{asked: number, first_refusal: number, pushed: boolean, players: Racer[]}} Race See game.Race. */

/**
 * @typedef {object} View See game.View. A seat of -1 is nobody.
 * @property {number} seat
 * @property {string} phase
 * @property {number} turn
 * @property {boolean[]} sealed
 * @property {number} winner
 * @property {number} set_number
 * @property {number} deck_number
 * @property {number} set_opener
 * @property {number[]} sets
 * @property {number[]} score
 * @property {number} pot
 * @property {Race} [race] in a Z match
 * @property {number} base
 * @property {number} pivot
 * @property {number[]} discards
 * @property {Slot[]} deck
 * @property {Slot[]} void
 * @property {number[]} unknown
 * @property {{high: number, low: number}} odds
 * @property {string[]} offer
 * @property {string[][]} items
 * @property {boolean} item_used
 * @property {{item: string, seat: number}[]} effects
 * @property {Action[]} legal
 * @property {GameEvent[]} events
 */

/**
 * @typedef {object} Search
 * @property {string} name
 * @property {string} [room]
 * @property {string} [client]
 * @property {boolean} [existing] the room must be open already
 * @property {Partial<Settings>} [settings]
 * @property {boolean} [humansOnly]
 * @property {boolean} [rated] a wish
 * @property {boolean} [spectators] are allowed, by a room's opener
 * @property {boolean} [spare] under the spare key, since the player's own has the room's other seat
 */

/** @typedef {{name: string, bot: boolean, key?: string, guest?: boolean}} Player A guest uses a name that belongs to another key. */

/** @typedef {{name: string, rating: number, error: number, provisional: boolean, matches: number, wins: number, change: number}} Card The wins are against this opponent. */

/**
 * @typedef {object} ClubWord What the club says of a match.
 * @property {boolean} rated
 * @property {boolean} [counted] and so the cards have the new ratings
 * @property {string} [why] it is not rated, or not counted
 * @property {Card[]} [cards] which come a moment after the peers meet
 * @property {string} [tournament] its id
 */

/** @typedef {{seat: number, message: number, rule: string, detail: string}} Violation */

/**
 * @typedef {object} Result
 * @property {number} winner
 * @property {'played' | 'resigned' | 'abandoned' | 'cheat' | 'unfinished'} reason
 * @property {number[]} sets
 * @property {number[]} [stages] in a Z match
 * @property {Text} [cheat] what the loser did
 * @property {'lapses' | 'away'} [cause]
 * @property {boolean} [proven] by the record alone
 * @property {string} [ruling] the referee's file
 * @property {ClubWord} [club]
 * @property {{pairing: string, rematch: number}} [unsent] the club has yet to get the record, with these
 */

/** @typedef {{headline: Text, reason: Text, last_set?: Text}} Ending See narrate.Result. */

/** @typedef {'hint' | 'next' | 'play_out'} Offer */

/** @typedef {{title?: Text, text: Text, mood: string, offers?: Offer[]}} Aside See narrate.Aside. Only an exercise has a title. */

/**
 * @typedef {object} Frame One moment of a match, online or not. There is one for each step.
 * @property {View} view
 * @property {Text[]} log a line for each of view.events; empty where there is nothing to say
 * @property {Player[]} players
 * @property {Settings} settings with every default spelled out
 * @property {string} match its identity; '' before the peers meet, and in practice
 * @property {string} safety_code
 * @property {'direct' | 'turn' | 'websocket' | 'local' | ''} path '' while the opponent is out of reach
 * @property {number} deadline when the present choice's clock runs out, as Date.now() counts; or 0
 * @property {number} [show_by] when that clock starts, unless the match is told sooner that the choice is shown
 * @property {number} [choice]
 * @property {Text} [notice] what holds up the match, or what its clock has done
 * @property {number} countdown until when; or 0
 * @property {string[]} [ranking] that the player has locked in, until both are revealed
 * @property {number} lapses
 * @property {string[]} emotes made just now, or ''
 * @property {boolean[]} rematch who has offered one
 * @property {boolean} opponent_left
 * @property {boolean} [in_room] the opponent is a friend, and no stranger from the queue
 * @property {ClubWord} [club]
 * @property {Text} [club_note] on the present moment
 * @property {string} [refused] why the last command had no effect
 * @property {Result} [result]
 * @property {Ending} [ending] as soon as the match is over, which can be before there is a result
 * @property {boolean} [reset] the log starts anew with this frame's, which is not to be animated: after an undo or a reload
 * @property {boolean} [can_undo] in practice
 * @property {boolean} [can_hint]
 * @property {Aside} [aside]
 * @property {string} [seed] in practice
 * @property {string} [puzzle] its seed
 * @property {Text} [tip] in the guided deck, where view.legal holds only what the tip asks for
 * @property {number[]} [hidden] in a review: the face-down card in each slot, or 0
 * @property {boolean} [watchable] by anybody who knows its identity
 * @property {boolean} [watching] it is a spectator's, whose view is from seat 0's side, and public
 * @property {number[][]} [seen] for a spectator: the face-down slots that each seat has looked at
 * @property {Text[]} [looks] and what a look showed, once its deck has been audited
 */

/**
 * @typedef {object} News What a spectator is told. See watch.Update.
 * @property {Frame[]} frames from `revised` on
 * @property {number} from the first step that is new
 * @property {number} revised the first that is new or has changed
 * @property {{rated?: boolean, table?: {tournament: string, round: number, number: number}}} terms
 * @property {boolean[]} sealed
 * @property {boolean[]} away
 * @property {boolean} lost
 * @property {Result} [result]
 * @property {Text} [summary] who beat whom
 * @property {string} [next] the rematch
 */

/**
 * @typedef {object} Match A match under way, online or in practice.
 * @property {(action: Action) => void} act
 * @property {(choice: number) => void} shown starts its clock
 * @property {() => void} resign
 * @property {(emote: string) => void} emote
 * @property {() => void} rematch in practice it starts at once, with a new seed
 * @property {() => void} undo
 * @property {(wanted: () => boolean) => Promise<void>} hint if it is still wanted once the coach is there; in an exercise, it shows the answer
 * @property {() => void} next exercise
 * @property {() => void} play_out a set that is decided
 * @property {() => Promise<Uint8Array | null>} record of the latest match; in practice, its unsigned file
 * @property {() => Promise<Review>} review of the latest match, in practice too
 * @property {(how?: {suspend: boolean}) => void} leave stops waiting, or resigns unless it suspends; the listener hears no more
 */

/** @typedef {{code: string, message: string, retry_in?: number, watch?: string}} Failure `code` is stable, for wording it; `message` is English; `watch` is the match in a full room. */

/** @typedef {{online: number, opener: string, server_lost: boolean}} Wait See link.Waiting. */

/**
 * @typedef {object} Listener
 * @property {(wait: Wait) => void} [onWaiting]
 * @property {(saved: boolean) => void} [onSaved] after each write: whether the browser has the match
 * @property {(frame: Frame) => void} onFrame
 * @property {(failure: Failure) => void} onFailure the match cannot go on
 */

/**
 * @typedef {object} Report See peer.Report.
 * @property {'valid' | 'unfinished' | 'cheat' | 'corrupt' | 'unsupported' | 'unsigned'} verdict
 * @property {string} detail
 * @property {string} match '' if the record ends before both hellos
 * @property {Player[]} players
 * @property {number} winner
 * @property {string} reason
 * @property {number[]} sets
 * @property {number[]} [stages] in a Z match
 * @property {string} state_hash
 * @property {Violation} [violation]
 */

/** @typedef {{set: number, match: number, set_exact: boolean, match_exact: boolean}} Chance Seat 0's, to win. */

/** @typedef {{step: number, seat: number, grade: string, cost: number}} Move See coach.Move. */
/** @typedef {{seat: number, grade: string, cost: number, moves: number[], worst: number}} Lesson See coach.Lesson. */
/** @typedef {{start: number, shown: {skill: number, luck: number, cut: boolean}, forfeit: number, end: number, unjudged: number}} Balance See coach.Balance. */
/** @typedef {{decisions: number, accuracy: number}} Score See coach.Score. */
/** @typedef {{accuracies: number[], words: Text[]}} Progress See coach.Progress. The words tell the trend, and what costs most. */

/**
 * @typedef {object} Finding What a record shows, with what is known beside it.
 * @property {Report} report
 * @property {Result} result can have a winner where the report has none
 * @property {Text} [summary] who beat whom
 * @property {string} [file] its name, if it came from one
 * @property {boolean} [empty] that file is
 * @property {boolean} [voided] by the club's host
 */

/** @typedef {Finding & Replay} Review */

/**
 * @typedef {object} Replay
 * @property {number} id by which to retry its lessons
 * @property {number} seat from which to watch at first
 * @property {Frame[][]} frames by seat, step by step; none if the record is corrupt
 * @property {{chances: Chance[], moves: Move[], lessons: Lesson[], balance: Balance}} coach with a chance for each step
 * @property {Text[]} remarks on each move
 * @property {[place: Text, verdict: Text, reason: Text][]} lessons in words
 * @property {Text[]} scores by seat
 */

/**
 * @typedef {object} Kept A finished match in this browser.
 * @property {string} id
 * @property {number} ended as Date.now() counts
 * @property {number} seat
 * @property {Player[]} players
 * @property {Result} result
 * @property {Uint8Array} record
 */

export {};
