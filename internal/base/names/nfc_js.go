package names

import "syscall/js"

// NFC asks the browser, whose tables need not be downloaded.
func NFC(text string) string {
	return js.Global().Get("String").Get("prototype").Get("normalize").Call("call", text, "NFC").String()
}
