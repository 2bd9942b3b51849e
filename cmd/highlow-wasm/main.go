//go:build js && wasm

// Command highlow-wasm is the browser game's engine, which
// web/static/js/game/worker.js runs. Build it with go generate ./web.
package main

import (
	"syscall/js"

	"github.com/logic-highlow/highlow/internal/ui/engine"
)

func main() {
	worker := js.Global().Get("highlow")
	e := engine.New(func(m engine.Message) {
		worker.Call("send", m.Type, m.Match, m.ID, string(m.JSON), bytesToJS(m.Bytes))
	})
	worker.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		e.Receive(engine.Message{
			Type: args[0].String(), Match: args[1].Int(), ID: args[2].Int(),
			JSON: []byte(args[3].String()), Bytes: bytesToGo(args[4]),
		})
		return nil
	}))
	select {}
}

func bytesToJS(b []byte) js.Value {
	if len(b) == 0 {
		return js.Null()
	}
	array := js.Global().Get("Uint8Array").New(len(b))
	js.CopyBytesToJS(array, b)
	return array
}

func bytesToGo(array js.Value) []byte {
	if !array.Truthy() {
		return nil
	}
	b := make([]byte, min(array.Length(), engine.MaxBytes))
	js.CopyBytesToGo(b, array)
	return b
}
