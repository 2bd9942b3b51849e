package link

import (
	"strings"
	"syscall/js"
)

// SocketURL takes only the page's own address, which the browser has parsed already.
// Package net/url would add 25 kB to the engine.
func SocketURL(page string) (string, error) {
	return "ws" + socketBelow(strings.TrimPrefix(page, "http")), nil
}

// unescaped takes a stray "%" for itself.
func unescaped(text string) (plain string) {
	defer func() {
		if recover() != nil { // as the browser has thrown
			plain = text
		}
	}()
	return js.Global().Call("decodeURIComponent", text).String()
}
