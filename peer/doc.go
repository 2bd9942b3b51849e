// Package peer plays a match against an opponent who is not trusted, and checks
// the record that it leaves.
//
// Start with [Play], which needs a [Conn] (package rtc makes one) and a bot or a
// screen. [Verify] and [Replay] read a record.
//
// Both peers run package game in lockstep on signed, hash-chained messages:
//
//	ready check, ranking    commit ⇄ commit, reveal ⇄ reveal
//	deal                    pass → pass → share → open
//	call                    act with a share → open
//	private look            act → share
//	end of a deck           seed ⇄ seed, then each audits the other
//	resignation             resign → close
//
// If one peer is honest, the other can neither see a hidden card nor bias a
// shuffle and still pass the audit, and no record can convict the honest one.
// A peer can always walk away. The other then wins by the signed word of the
// server's referee or, without one, by its own judgement; no record proves either.
// docs/protocol.md and docs/referee.md are the specification.
package peer
