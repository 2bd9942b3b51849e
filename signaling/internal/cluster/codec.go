package cluster

import (
	"bytes"

	"github.com/vmihailenco/msgpack/v5"
)

// Encode returns the msgpack of a value that passes between nodes.
func Encode(value any) []byte {
	data, err := msgpack.Marshal(value)
	if err != nil {
		panic("cluster: " + err.Error())
	}
	return data
}

// Decode undoes [Encode]. It first walks the data, since the library would make
// room for any length that is claimed, gigabytes too, before it missed the contents.
func Decode(data []byte, value any) error {
	if err := msgpack.NewDecoder(bytes.NewReader(data)).Skip(); err != nil {
		return err
	}
	return msgpack.Unmarshal(data, value)
}
