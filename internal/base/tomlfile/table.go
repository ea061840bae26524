package tomlfile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
)

// A Table is a TOML table that is read key by key. A getter reports a value
// of the wrong type and returns zero; Done reports the keys that no getter
// asked for. So a file's mistakes all show in one run, each with its line.
type Table struct {
	doc    *document
	path   string
	values map[string]any
	asked  []string
}

// Pos is the place of a key, or of the table when it lacks the key.
func (t *Table) Pos(key string) diag.Pos {
	if t.Has(key) {
		return t.doc.pos(child(t.path, key))
	}
	return t.doc.pos(t.path)
}

func (t *Table) itemPath(key string, index int) string {
	return child(child(t.path, key), strconv.Itoa(index))
}

// ItemPos is the place of one item of a list.
func (t *Table) ItemPos(key string, index int) diag.Pos {
	if _, ok := t.ItemSpan(key, index); !ok {
		return t.Pos(key)
	}
	return t.doc.pos(t.itemPath(key, index))
}

// ItemSpan is the extent of one string in a list.
func (t *Table) ItemSpan(key string, index int) (Span, bool) {
	span, ok := t.doc.spans[t.itemPath(key, index)]
	return span, ok
}

// Errorf reports a problem at a key.
func (t *Table) Errorf(key, format string, args ...any) {
	t.doc.problems.Errorf(t.Pos(key), format, args...)
}

// Has reports whether the key is set.
func (t *Table) Has(key string) bool { _, ok := t.values[key]; return ok }

// Keys lists the keys in the order of the file.
func (t *Table) Keys() []string {
	return slices.SortedFunc(maps.Keys(t.values), func(a, b string) int {
		return cmp.Or(t.doc.spans[child(t.path, a)].Start-t.doc.spans[child(t.path, b)].Start, cmp.Compare(a, b))
	})
}

// Value returns a value of any type, or nil.
func (t *Table) Value(key string) any {
	t.asked = append(t.asked, key)
	return t.values[key]
}

// Allow keeps Done from reporting keys that are not read.
func (t *Table) Allow(keys ...string) { t.asked = append(t.asked, keys...) }

// IsTable reports whether the key holds a table.
func (t *Table) IsTable(key string) bool { _, ok := t.values[key].(map[string]any); return ok }

// Require reports each key that is missing or empty.
func (t *Table) Require(keys ...string) {
	for _, key := range keys {
		text, isText := t.values[key].(string)
		list, isList := t.values[key].([]any)
		if !t.Has(key) {
			t.Errorf(key, "%s is missing; add it", key)
		} else if isText && strings.TrimSpace(text) == "" || isList && len(list) == 0 {
			t.Errorf(key, "%s is empty; fill it in", key)
		} else if slices.ContainsFunc(list, func(item any) bool { return strings.TrimSpace(fmt.Sprint(item)) == "" }) {
			t.Errorf(key, "%s has an empty item; fill it in or remove it", key)
		}
	}
}

// Done reports the keys that were never asked for.
func (t *Table) Done() {
	asked := map[string]bool{}
	for _, key := range t.asked {
		asked[key] = true
	}
	for key := range t.values {
		if !asked[key] {
			t.doc.problems.Add(t.Pos(key), diag.Unknown("key", key, t.asked))
		}
	}
}

// RefuseBelow reports a key of this table that stands in a table under it, as one does that is written at the end of
// a file, and takes it out there. IsMeant tells its value from that of another key of the same name.
func (t *Table) RefuseBelow(key string, isMeant func(value any) bool) {
	var search func(path string, value any)
	search = func(path string, value any) {
		switch value := value.(type) {
		case []any:
			for i, item := range value {
				search(child(path, strconv.Itoa(i)), item)
			}
		case map[string]any:
			if path != t.path && isMeant(value[key]) {
				t.doc.problems.Errorf(t.doc.pos(child(path, key)),
					"%s stands in a table, where it has no meaning; move it to the top of the file, above every [table]",
					key)
				delete(value, key)
			}
			for name, inner := range value {
				search(child(path, name), inner)
			}
		}
	}
	search(t.path, t.values)
}

func get[T any](t *Table, key, want string) T {
	value, ok := t.Value(key).(T)
	if !ok && t.Has(key) {
		t.Errorf(key, "%s has the wrong type; write %s", key, want)
	}
	return value
}

// String returns a text.
func (t *Table) String(key string) string { return get[string](t, key, "a text in quotes") }

// Int returns a whole number.
func (t *Table) Int(key string) int { return int(get[int64](t, key, "a whole number without quotes")) }

// Bool returns true or false.
func (t *Table) Bool(key string) bool { return get[bool](t, key, "true or false without quotes") }

// List returns a list of any values.
func (t *Table) List(key string) []any { return get[[]any](t, key, "a list in [brackets]") }

// Choice returns one of the choices, or "" when the key is not set.
func (t *Table) Choice(key string, choices ...string) string {
	text := t.String(key)
	if _, isText := t.values[key].(string); isText && !slices.Contains(choices, text) {
		t.Errorf(key, "%s cannot be %s; write one of %s", key, diag.Quote(text), diag.QuoteSome(choices))
		return ""
	}
	return text
}

// Strings returns a list of texts. One text is a list of one, and a whole
// number stands for its digits.
func (t *Table) Strings(key string) []string {
	if text, ok := t.Value(key).(string); ok {
		return []string{text}
	}
	var texts []string
	for _, item := range t.List(key) {
		switch item := item.(type) {
		case string, int64:
			texts = append(texts, fmt.Sprint(item))
		default:
			t.Errorf(key, "%s has an item of the wrong type; write each in quotes", key)
		}
	}
	return texts
}

// An Item of a list is a text, or else a table.
type Item struct {
	Text  string
	Table *Table
	Pos   diag.Pos
}

// Items returns a list of texts and tables. A single text or table counts as a list of one, and a whole number stands
// for its digits.
func (t *Table) Items(key string) (items []Item) {
	list, isList := t.Value(key).([]any)
	if !isList && t.Has(key) {
		list = []any{t.Value(key)}
	}
	for i, value := range list {
		item, path := Item{Pos: t.ItemPos(key, i)}, child(t.path, key)
		if isList {
			path = t.itemPath(key, i)
		}
		switch value := value.(type) {
		case string, int64:
			item.Text = fmt.Sprint(value)
		case map[string]any:
			item.Table = &Table{doc: t.doc, path: path, values: value}
		default:
			t.Errorf(key, "%s has an item of the wrong type; write each in quotes, or as a table", key)
		}
		items = append(items, item)
	}
	return items
}

// Table returns an inner table, which is empty when the key is not set.
func (t *Table) Table(key string) *Table {
	return &Table{doc: t.doc, path: child(t.path, key), values: get[map[string]any](t, key, "a table")}
}

// Tables returns a list of tables.
func (t *Table) Tables(key string) []*Table {
	var tables []*Table
	for i, item := range get[[]any](t, key, "a list of tables, such as [["+key+"]]") {
		if values, ok := item.(map[string]any); ok {
			tables = append(tables, &Table{doc: t.doc, path: t.itemPath(key, i), values: values})
		} else {
			t.Errorf(key, "%s has an item of the wrong type; write each as a table", key)
		}
	}
	return tables
}

// Decimal writes a TOML number as a decimal, or returns "". TOML's floats
// keep 15 digits, so one that needs more may already have been altered.
func Decimal(value any) string {
	switch value := value.(type) {
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
		if short == value && !math.IsInf(value, 0) {
			return strconv.FormatFloat(value+0, 'f', -1, 64) // adding 0 turns -0 into 0
		}
	}
	return ""
}
