// Package nat has tests alone. They play matches between homes behind routers
// of every kind, with a server that has no flags.
package nat
