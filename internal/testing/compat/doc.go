// Package compat holds the test that compares the public API with its listing.
package compat
