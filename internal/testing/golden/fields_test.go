package golden

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestAReleasedFileLetsFieldsBeAddedAndNothingElse(t *testing.T) {
	const lines, sheet = "game/testdata/views-v1.jsonl", "internal/quiz/sheet/testdata/scoreboard-1.csv"
	for _, c := range []struct {
		path, old, now string
		passes         bool
	}{
		{lines, "{\n\"a\":[{\"b\":1}]}", `{"a":[{"b":1,"c":2}],"d":3}`, true},
		{lines, "in: {\"a\":1}\nend", "in: {\"b\":2,\"a\":1}\nend", true},
		{lines, `{"a":"{\"b\":1}"}`, `{"a":"{\"b\":1,\"c\":2}"}`, true},
		{sheet, "a,b\r\n1,2\r\n", "a,b,c\r\n1,2,3\r\n", true},
		{sheet, "a,b\r\n", "a,c,b\r\n", false},
		{lines, "a,b", "a,b,c", false},
		{lines, `{"a":0}`, `{"b":0}`, false},
		{lines, `{"a":1}`, `{"a":"1"}`, false},
		{lines, `{"a":[1]}`, `{"a":[1,2]}`, false},
		{lines, `in: {"a":1}`, `in: {"a":2}`, false},
		{lines, `in: {"a":1}`, `to: {"a":1}`, false},
		{lines, "{}\n{}", "{}", false},
		{"game/testdata/views-v9.jsonl", `{"a":1}`, `{"a":1,"b":2}`, false},
	} {
		path, q := filepath.Join(t.TempDir(), c.path), &quiet{TB: t}
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(c.old), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
		if Check(q, path, c.now); q.failed == c.passes && !Writable(path) {
			t.Errorf("from %q to %q, the check failed: %v", c.old, c.now, q.failed)
		}
	}
}

func TestAShapeHasTheFieldsOfAllElements(t *testing.T) {
	var value any
	decodes(`{"list":[{"a":1,"kind":"x"},{"b":true,"c":[]}],"at":"2000-01-01T00:00:00Z","name":"Aoi"}`, &value)
	const want = `{"at":"TIME","list":[{"a":"NUMBER","b":"BOOLEAN","c":[],"kind":"x"}],"name":"STRING"}`
	if got, _ := json.Marshal(Shape(value, "kind")); string(got) != want {
		t.Errorf("%s", got)
	}
}
