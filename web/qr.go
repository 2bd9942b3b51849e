package web

import (
	"io"
	"net/http"

	qr "github.com/piglig/go-qr"
)

const (
	qrPath       = "qr"
	maxLinkBytes = 512
	quietZone    = 4 // the light modules that a scanner needs on every side
)

// serveQR answers a POST of an invitation link with its QR code, as rows of 0
// for light and 1 for dark. In the body, a room's code stays out of access logs.
func serveQR(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		return
	}
	link, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxLinkBytes))
	if err != nil || len(link) == 0 {
		http.Error(w, "the body must be a short link", http.StatusBadRequest)
		return
	}
	code, err := qr.EncodeText(string(link), qr.Low)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", mediaTypes[".txt"])
	_, _ = w.Write(rowsOf(code)) // the page does without, if it has gone
}

func rowsOf(code *qr.QrCode) []byte {
	var rows []byte
	for y := -quietZone; y < code.Size()+quietZone; y++ {
		for x := -quietZone; x < code.Size()+quietZone; x++ {
			module := byte('0')
			if code.Module(x, y) { // false outside the symbol
				module = '1'
			}
			rows = append(rows, module)
		}
		rows = append(rows, '\n')
	}
	return rows
}
