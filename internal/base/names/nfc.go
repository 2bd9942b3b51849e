//go:build !js

package names

import "golang.org/x/text/unicode/norm"

// NFC returns text with its accents composed.
func NFC(text string) string { return norm.NFC.String(text) }
