package web

// Rebuilding the engine needs libdeflate-gzip; checking it with -check does not.
//go:generate go run ./internal/buildengine
