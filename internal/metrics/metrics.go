// Package metrics defines metrics.json: every number of one version of a report, with the definitions that produced it
// and no language. Pages, charts, tables and diffs all read this one result. Start with Metrics, Figure and Cell.
package metrics

import (
	"strconv"
	"sync"

	"github.com/imprint/imprint/internal/base/fold"
)

// Metrics is the content of metrics.json.
type Metrics struct {
	Format   int                `json:"format"`
	Report   string             `json:"report"`
	Version  Version            `json:"version"`
	Date     string             `json:"date"`
	Dataset  Dataset            `json:"dataset"`
	Tables   map[string]File    `json:"tables"` // side tables and stacked files, by file name
	Columns  Readings           `json:"columns,omitempty"`
	Joins    map[string]*Join   `json:"joins,omitempty"`    // by file name
	Datasets map[string]*Source `json:"datasets,omitempty"` // the further ones, by name
	Facts    map[string]Fact    `json:"facts"`
	Define   map[string]string  `json:"define"`
	Groups   map[string]*Group  `json:"groups"`
	Order    []string           `json:"order"` // the figures, as report.toml lists them
	Figures  map[string]*Figure `json:"figures"`
	Released map[string]*string `json:"released,omitempty"` // the published value of each cell that a Quotation names
	Claims   map[string]*Claim  `json:"claims,omitempty"`
	Errata   []Erratum          `json:"errata"`
	// SameData lists the earlier versions whose counts, with this one's, give no hidden count away.
	SameData []Version `json:"same_data,omitempty"`

	indexing    sync.Once
	figureNames fold.Set // made by Figure, once the names are final
}

// A Fact is recorded, not computed. Type is "number", "date" or "text".
type Fact struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

// A Claim is a condition on the figures that the text relies on.
type Claim struct {
	Expression string `json:"expression"`
	Holds      *bool  `json:"holds"` // nil if a cell that it needs has no value
}

// Verdict writes whether the claim holds, for a terminal.
func (c *Claim) Verdict() string {
	if c.Holds == nil {
		return "null"
	}
	return strconv.FormatBool(*c.Holds)
}

// Lookup finds a name in a map regardless of case, and returns it as spelled there.
func Lookup[V any](m map[string]V, name string) (string, bool) {
	if _, ok := m[name]; ok {
		return name, true
	}
	for key := range m {
		if fold.Equal(key, name) {
			return key, true
		}
	}
	return name, false
}

// Format is the version of metrics.json that this program writes, and the newest that it reads.
const Format = 3

// HasOldRules reports whether the metrics were computed by the rules of formats 1 and 2, which
// docs/reference/formats.md lists. They may be nil. Those rules serve only to compute such a release again.
func (m *Metrics) HasOldRules() bool { return m != nil && m.Format < 3 }
