// Package coturn tests both ways against coturn: its server as the outside
// relay, and its client tools on our own.
package coturn
