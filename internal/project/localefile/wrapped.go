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

// unwrap returns the table that holds a key's text, and the text's key there. The table is nil if the key holds no text.
func unwrap(t *tomlfile.Table, path []string) (*tomlfile.Table, string) {
	key := path[len(path)-1]
	if !t.IsTable(key) {
		return t, key
	}
	if inner := t.Table(key); len(path) == Depth(path[0]) && len(inner.Keys()) == 1 && inner.Has("other") && !inner.IsTable("other") {
		return inner, "other"
	}
	return nil, ""
}

// isWrapped reports whether a file has a text in that form outside [units]. There a table of "other"
// alone is then a unit with one text for every number, and not one that lacks its further forms.
func isWrapped(t *tomlfile.Table, parent []string) bool {
	for _, key := range t.Keys() {
		path := append(slices.Clip(parent), key)
		if holder, _ := unwrap(t, path); path[0] != "units" && holder != t && (holder != nil || isWrapped(t.Table(key), path)) {
			return true
		}
	}
	return false
}
