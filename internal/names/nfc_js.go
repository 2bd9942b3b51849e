package names

import "syscall/js"

// nfc asks the browser, whose tables need not be downloaded.
func nfc(text string) string {
	return js.Global().Get("String").Get("prototype").Get("normalize").Call("call", text, "NFC").String()
}
