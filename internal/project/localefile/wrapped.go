package localefile

import (
	"slices"

	"github.com/imprint/imprint/internal/base/tomlfile"
)

// Weblate, like go-i18n itself, saves every text as a table: title = { other = "…" }. Since
// "other" may also be a member's key, such a table is a text only where a text belongs.

// FigureKeys are the labels that a figure can have.
var FigureKeys = []string{"title", "finding", "note"}

// Depth is the number of keys that lead to a text under one of a file's top keys.
func Depth(section string) int {
	switch section {
	case "scope", "credit", digitsKey, sameKey:
		return 1
	case "figures", "members":
		return 3
	}
	return 2
}

// unwrap returns the table that holds a key's text, and the text's key in that table. The table is nil if the key
// holds no text.
func unwrap(t *tomlfile.Table, path []string) (*tomlfile.Table, string) {
	key := path[len(path)-1]
	if !t.IsTable(key) {
		return t, key
	}
	inner := t.Table(key)
	if len(path) == Depth(path[0]) && len(inner.Keys()) == 1 && inner.Has("other") && !inner.IsTable("other") {
		return inner, "other"
	}
	return nil, ""
}

// isWrapped reports whether a file has a text written as { other = "…" } outside [units]. In such a file, a unit that
// has only "other" is one text for every number, and does not lack its further plural forms.
func isWrapped(t *tomlfile.Table, parent []string) bool {
	for _, key := range t.Keys() {
		path := append(slices.Clip(parent), key)
		holder, _ := unwrap(t, path)
		if path[0] != "units" && holder != t && (holder != nil || isWrapped(t.Table(key), path)) {
			return true
		}
	}
	return false
}
