package master

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/master/values"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/internal/play/neural"
)

// Nets are what the master has learned of one format.
type Nets struct {
	Value *neural.Net // the log-odds that the seat to move wins
	Habit *neural.Net // how likely each kind of move is, from a seat with a secret
}

// NewNets returns nets that know nothing.
func NewNets(z bool) Nets {
	return Nets{neural.New(model.Inputs(z), 128, 64, 32, 1), neural.New(model.Inputs(z), 32, 32, model.Choices)}
}

// Values are all that the master has learned.
type Values struct {
	Sets, Z Nets
	// OpenerWins is the share of sets that their opener wins, by the style of draft.
	OpenerWins [draft.Alternating + 1]float64
}

// Of returns a format's nets.
func (v *Values) Of(z bool) Nets {
	if z {
		return v.Z
	}
	return v.Sets
}

func (v *Values) nets() []*neural.Net {
	return []*neural.Net{v.Sets.Value, v.Sets.Habit, v.Z.Value, v.Z.Habit}
}

// A file is this header, OpenerWins as two float64, the nets, and the SHA-256 of all that.
// The header's last bytes are the versions of the file's layout and of the rules.
var header = []byte{'H', 'L', 'V', 1, model.Rules}

// File returns the values as a file.
func (v *Values) File() []byte {
	b := bytes.Clone(header)
	for _, share := range v.OpenerWins {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(share))
	}
	for _, net := range v.nets() {
		b = net.Append(b)
	}
	sum := sha256.Sum256(b)
	return append(b, sum[:]...)
}

var errForeign = errors.New("the master's values are for another version of highlow")

// Parse reads what [Values.File] wrote.
func Parse(file []byte) (*Values, error) {
	v := &Values{Sets: NewNets(false), Z: NewNets(true)}
	body := file[:max(len(file)-sha256.Size, 0)]
	if sum := sha256.Sum256(body); !bytes.Equal(sum[:], file[len(body):]) {
		return nil, errors.New("the master's values are damaged")
	}
	b, ok := bytes.CutPrefix(body, header)
	if !ok || len(b) < 8*len(v.OpenerWins) {
		return nil, errForeign
	}
	for i := range v.OpenerWins {
		v.OpenerWins[i], b = math.Float64frombits(binary.LittleEndian.Uint64(b)), b[8:]
	}
	for _, net := range v.nets() {
		var err error
		if b, err = net.Load(b); err != nil {
			return nil, errForeign
		}
	}
	if len(b) > 0 {
		return nil, errForeign
	}
	return v, nil
}

// ErrNoValues is a browser's error until its page has called [Supply].
var ErrNoValues = errors.New("the master's values have not been loaded")

var (
	supplied atomic.Pointer[Values]
	embedded = sync.OnceValues(func() (*Values, error) {
		file, err := values.Files.ReadFile(values.Name(model.Rules))
		if err != nil {
			return nil, ErrNoValues
		}
		return Parse(file)
	})
)

// Supply sets the values from a file, where the program was built without one.
func Supply(file []byte) error {
	v, err := Parse(file)
	if err == nil {
		supplied.Store(v)
	}
	return err
}

// Learned returns the values that came with this build.
func Learned() (*Values, error) {
	if v := supplied.Load(); v != nil {
		return v, nil
	}
	return embedded()
}

// For returns the values for a view's rules.
func For(v *game.View) (*Values, error) {
	if !model.Knows(v) {
		return nil, fmt.Errorf("the master has not learned version %d of the rules", v.Settings.Rules.Version())
	}
	return Learned()
}
