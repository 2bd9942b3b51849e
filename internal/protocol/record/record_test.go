package record

import (
	"reflect"
	"testing"
)

func TestCutAtEveryByteKeepsTheWholeFrames(t *testing.T) {
	bodies := [][]byte{[]byte("one"), {}, []byte("three")}
	file, ends := []byte(Header), []int{len(Header)}
	for _, body := range bodies {
		file = Append(file, body)
		ends = append(ends, len(file))
	}
	for size := range len(file) + 1 {
		var want [][]byte
		for n, end := range ends {
			if end <= size {
				want = append([][]byte(nil), bodies[:n]...)
			}
		}
		if got, err := Split(file[:size]); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("cut at %d: %q, %v", size, got, err)
		}
	}
}

func TestEveryValueOfEveryByteIsNoticed(t *testing.T) {
	file := Append(Append([]byte(Header), []byte("one")), []byte("two"))
	for i := range file {
		for range 255 {
			file[i]++
			if _, err := Split(file); err == nil {
				t.Fatalf("byte %d as %#x went unnoticed", i, file[i])
			}
		}
		file[i]++
	}
}

func TestForgedLengthIsNoCut(t *testing.T) {
	if _, err := Split(appendChecked([]byte(Header), []byte{0xff, 0xff, 0xff, 0xff})); err == nil {
		t.Error("a frame of 4 GiB was taken for one cut short")
	}
}
