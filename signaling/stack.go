package signaling

// A goroutine starts with 2 KiB of stack. Growing it takes time for every frame
// on it, and deep inside the JSON or network packages that came to a sixth of a
// pairing's CPU. These grow it beforehand, while it holds two or three frames.

// growStackForWriting leaves 4 KiB.
//
//go:noinline
func growStackForWriting() {
	var room [1536]byte
	occupy(room[:])
}

// growStackForWork leaves 8 KiB, for a handshake or a message.
//
//go:noinline
func growStackForWork() {
	var room [4096]byte
	occupy(room[:])
}

//go:noinline
func occupy([]byte) {}
