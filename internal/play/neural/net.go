// Package neural is a small feed-forward network with sparse inputs and
// rectified hidden layers.
//
// Its arithmetic has one fixed order and no fused steps, so a net gives the same
// bits on every machine, the browser included.
package neural

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// A Unit is one input or neuron that is not zero.
type Unit struct {
	Index int32
	Value float32
}

// lane is what the width of every row is a multiple of.
const lane = 32

// A Net is only read by a [Pass], so many can share it.
type Net struct{ layers []layer }

// A layer has a row of weights for each input, and a last one for the bias.
type layer struct {
	inputs, outputs int
	width           int // outputs, padded with zeros
	weights         []float32
}

func padded(n int) int { return (n + lane - 1) / lane * lane }

func newLayer(inputs, outputs int) layer {
	return layer{inputs, outputs, padded(outputs), make([]float32, (inputs+1)*padded(outputs))}
}

func (l *layer) row(i int) []float32 { return l.weights[i*l.width:][:l.width] }

// New returns a net of zeros with the given sizes, from inputs to outputs.
func New(sizes ...int) *Net {
	var n Net
	for i, outputs := range sizes[1:] {
		n.layers = append(n.layers, newLayer(sizes[i], outputs))
	}
	return &n
}

// A Pass runs inputs through a net. It is not safe for concurrent use.
type Pass struct {
	net    *Net
	sums   [][]float32 // by layer
	active [][]Unit    // each layer's inputs
}

// NewPass returns a pass through n.
func (n *Net) NewPass() *Pass {
	p := &Pass{net: n}
	for _, l := range n.layers {
		p.sums, p.active = append(p.sums, make([]float32, l.width)), append(p.active, make([]Unit, l.inputs))
	}
	return p
}

// Run returns the outputs, which hold until its next call.
func (p *Pass) Run(inputs []Unit) []float32 {
	layers := p.net.layers
	for _, u := range inputs {
		if uint32(u.Index) >= uint32(layers[0].inputs) {
			panic("neural: the net has no such input") // the kernels do not check
		}
	}
	p.active[0] = inputs
	for i := 0; ; i++ {
		l, sums := &layers[i], p.sums[i]
		copy(sums, l.row(l.inputs))
		gather(sums, l.weights, p.active[i])
		if i == len(layers)-1 {
			return sums[:l.outputs]
		}
		p.active[i+1] = positive(p.active[i+1], sums[:l.outputs])
	}
}

// positive lists the sums whose sign is plus. A branch would be wrong half the time.
func positive(units []Unit, sums []float32) []Unit {
	units, n := units[:len(sums)], 0
	for i, sum := range sums {
		units[n] = Unit{int32(i), sum}
		n += int(^math.Float32bits(sum) >> 31)
	}
	return units[:n]
}

// Append appends the weights in 16 bits each, row by row. Before each layer's
// comes the float32 that they count in. All is little-endian.
func (n *Net) Append(b []byte) []byte {
	for _, l := range n.layers {
		step := max(slices.Max(l.weights), -slices.Min(l.weights), math.SmallestNonzeroFloat32*math.MaxInt16) / math.MaxInt16
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(step))
		for i := range l.inputs + 1 {
			for _, w := range l.row(i)[:l.outputs] {
				b = binary.LittleEndian.AppendUint16(b, uint16(int16(math.Round(float64(w/step)))))
			}
		}
	}
	return b
}

// Load takes the weights that [Net.Append] wrote for a net of the same sizes, and
// returns the rest of b.
func (n *Net) Load(b []byte) (rest []byte, err error) {
	for _, l := range n.layers {
		if len(b) < 4+2*(l.inputs+1)*l.outputs {
			return nil, errors.New("the weights stop short")
		}
		step := math.Float32frombits(binary.LittleEndian.Uint32(b))
		b = b[4:]
		for i := range l.inputs + 1 {
			row := l.row(i)
			for j := range l.outputs {
				row[j], b = step*float32(int16(b[0])|int16(b[1])<<8), b[2:]
			}
		}
	}
	return b, nil
}
