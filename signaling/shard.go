package signaling

import (
	"crypto/sha256"
	"encoding/base32"
)

// A shard is a share of the queues, rooms and matches, which one node owns at a
// time. It begins the name of every room, offer and match, so a pair stays at the
// matchmaker where it met, and a ticket leads there from any node.
type shard [2]byte

func shardOfName(name string) shard { return shard{name[0], name[1]} }

func shardOfQueue(settings string) shard {
	hash := sha256.Sum256([]byte(settings))
	return shardOfName(base32.StdEncoding.EncodeToString(hash[:2]))
}

// name turns random text into a name within the shard.
func (s shard) name(random string) string { return string(s[:]) + random[len(s):] }
