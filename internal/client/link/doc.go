// Package link finds an opponent through a signaling server and keeps a pipe
// open to them. It holds the messages of docs/signaling.md, and a [Machine]
// that makes every decision on the client's side without doing any I/O, so that
// terminals, bots and browsers behave alike. Package driver runs it.
//
//	seat 0                  server                  seat 1
//	join ------------------->    <------------------- join
//	     <--------------------- paired --------------->
//	offer, candidates -------------------------------->
//	     <----------------------------- answer, candidates
//	     <================ data channel ==============>
//
// Seat 0 numbers the pipes and proposes each one: first a data channel, then
// the server's relay if that does not open. Seat 1 follows the latest proposal,
// so proposals never cross.
package link
