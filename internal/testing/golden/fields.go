package golden

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// Lacks names the first field of want that got lacks or has changed, or returns "". Both
// are decoded JSON. Got may have more fields, also in a string that holds an object.
func Lacks(got, want any) string { return lacks("", got, want) }

func lacks(path string, got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, name := range slices.Sorted(maps.Keys(want)) {
				if fault := lacks(path+"."+name, got[name], want[name]); fault != "" {
					return fault
				}
			}
			return ""
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				if fault := lacks(fmt.Sprintf("%s[%d]", path, i), got[i], want[i]); fault != "" {
					return fault
				}
			}
			return ""
		}
	case string:
		var old, now map[string]any
		if got, ok := got.(string); ok && decodes(want, &old) && decodes(got, &now) {
			return lacks(path, now, old)
		}
	}
	if reflect.DeepEqual(got, want) {
		return ""
	}
	return fmt.Sprintf("%s was %.200v, and is %.200v", path, want, got)
}

func decodes(text string, into any) bool { return json.Unmarshal([]byte(text), into) == nil }

// Shape replaces each value in decoded JSON by the name of its type, except in the fields
// that are named as stable. A list becomes one element, with the fields of them all.
func Shape(value any, stable ...string) any { return addShape(nil, value, stable) }

func addShape(shape, value any, stable []string) any {
	switch value := value.(type) {
	case map[string]any:
		fields, ok := shape.(map[string]any)
		if !ok {
			fields = map[string]any{}
		}
		for name, inner := range value {
			fields[name] = addShape(fields[name], inner, stable)
			if _, simple := fields[name].(string); simple && slices.Contains(stable, name) {
				fields[name] = inner
			}
		}
		return fields
	case []any:
		list, _ := shape.([]any)
		for _, element := range value {
			list = []any{addShape(append(list, nil)[0], element, stable)}
		}
		return append([]any{}, list...)
	case string:
		if _, err := time.Parse(time.RFC3339, value); err == nil {
			return "TIME"
		}
		return "STRING"
	case float64:
		return "NUMBER"
	case bool:
		return "BOOLEAN"
	}
	return shape
}

// Reread fails the test unless a T that is read from the JSON writes all of it again.
func Reread[T any](t testing.TB, text string) {
	t.Helper()
	var value T
	var old, now any
	if err := cmp.Or(json.Unmarshal([]byte(text), &value), json.Unmarshal([]byte(text), &old)); err != nil {
		t.Fatalf("%T cannot read %.200s: %v", value, text, err)
	}
	again, _ := json.Marshal(value) // or all is lacking
	decodes(string(again), &now)
	if fault := Lacks(now, old); fault != "" {
		t.Errorf("in %T, %s", value, fault)
	}
}

// lineLacks lets a row of CSV gain columns at its end, and the object that ends a line gain fields.
func lineLacks(path, got, want string) string {
	if strings.HasSuffix(path, ".csv") && strings.HasPrefix(got, strings.TrimSuffix(want, "\r")+",") {
		return ""
	}
	if start := strings.Index(want, "{"); start >= 0 && strings.HasPrefix(got, want[:start]) {
		got, want = got[start:], want[start:]
	}
	return Lacks(got, want)
}
