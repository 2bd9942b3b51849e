// Package cluster tests several highlow servers on a real nats-server, as
// processes that are killed while bots play.
package cluster
