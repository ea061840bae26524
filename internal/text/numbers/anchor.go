package numbers

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
)

// This file names the places in a version's appendix that numbers link to.

// FigureID is the id of a figure's entry.
func FigureID(name string) string { return "figure-" + name }

// ClaimID is the id of a claim's entry.
func ClaimID(name string) string { return "claim-" + name }

// IsClaimID reports whether id is the id of a claim's entry.
func IsClaimID(id string) bool { return strings.HasPrefix(id, ClaimID("")) }

// CellID is the id of a cell in its figure's entry, such as figure-by_town.North. A figure's only cell has the entry's.
// It is made from the keys, so that it means the same cell in every language and version.
func CellID(figure string, keys []string) string {
	id := FigureID(figure)
	for _, key := range keys {
		id += "." + keyInID(key)
	}
	return id
}

// EntryOf returns the id of the entry that holds a cell. It returns any other id as it is.
func EntryOf(id string) string {
	if entry, _, _ := strings.Cut(id, "."); strings.HasPrefix(entry, FigureID("")) {
		return entry
	}
	return id
}

const longestKeyInID = 24

var notInID = pattern.Lazy(`[^\pL\pN\pM_]+`)

// keyInID spells a key that is no short name by its start and a hash.
func keyInID(key string) string {
	if metrics.IsName(key) && utf8.RuneCountInString(key) <= longestKeyInID {
		return key
	}
	sum := sha256.Sum256([]byte(fold.Key(key)))
	return fmt.Sprintf("%.*s~%x", longestKeyInID/2, notInID().ReplaceAllString(key, "-"), sum[:4])
}

// DatasetID is the id of what a page says of a dataset: its size, where or survey.
func DatasetID(dataset, subject string) string {
	if dataset == metrics.MainDataset {
		return "dataset-" + subject
	}
	return "dataset." + dataset + "-" + subject
}

// FactID spells a fact's name, which may be any text, for use in an id.
func FactID(name string) string {
	if metrics.IsName(name) {
		return name
	}
	return fmt.Sprintf("%x", name)
}
