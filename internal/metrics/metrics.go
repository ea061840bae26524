// Package metrics defines metrics.json: every number of one version of a
// report, with the definitions that produced it and no language. Pages,
// charts, tables and diffs all read this one result.
package metrics

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/fold"
)

// Format is the version of metrics.json that this program writes.
const Format = 1

// Metrics is the content of metrics.json.
type Metrics struct {
	Format  int                `json:"format"`
	Report  string             `json:"report"`
	Version Version            `json:"version"`
	Date    string             `json:"date"`
	Dataset Dataset            `json:"dataset"`
	Tables  map[string]File    `json:"tables"` // side tables by file name
	Facts   map[string]Fact    `json:"facts"`
	Define  map[string]string  `json:"define"`
	Groups  map[string]*Group  `json:"groups"`
	Order   []string           `json:"order"` // the figures, as report.toml lists them
	Figures map[string]*Figure `json:"figures"`
	Errata  []Erratum          `json:"errata"`

	indexing    sync.Once
	figureNames fold.Set // made by Figure, once the names are final
}

// File identifies a CSV file and says how it was read.
type File struct {
	SHA256  string  `json:"sha256"`
	Rows    int     `json:"rows"`
	Columns int     `json:"columns"`
	Dialect Dialect `json:"dialect"`
}

// Dialect is all that a reader needs to get the same cells without guessing.
type Dialect struct {
	Encoding   string `json:"encoding"` // a WHATWG name
	Delimiter  string `json:"delimiter"`
	HeaderLine int    `json:"header_line"`
	Decimal    string `json:"decimal"`
	Thousands  string `json:"thousands,omitempty"`
	SkipLines  []int  `json:"skip_lines,omitempty"` // in order; a row that starts on one is not data
}

// Dataset is the report's main table.
type Dataset struct {
	Name string `json:"file"`
	File
	Key     string   `json:"key,omitempty"`
	Weight  string   `json:"weight,omitempty"`
	Missing []string `json:"missing,omitempty"`
	Require []string `json:"require,omitempty"`
}

// A Fact is recorded, not computed. Type is "number", "date" or "text".
type Fact struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

// Group is a group's definition and its members. The members of a values
// group without an order depend on each figure's base, and are not listed.
type Group struct {
	Form   string   `json:"form"` // members, values, bins, top or each
	Values string   `json:"values,omitempty"`
	Order  []string `json:"order,omitempty"`
	Bins   string   `json:"bins,omitempty"`
	From   []string `json:"from,omitempty"`
	Top    int      `json:"top,omitempty"`
	Sort   string   `json:"sort,omitempty"`
	Among  string   `json:"among,omitempty"`
	Each   string   `json:"each,omitempty"`
	Only   string   `json:"only,omitempty"`
	When   string   `json:"when,omitempty"`

	Attributes []string          `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"` // attribute to the column of its URL
	Whole      bool              `json:"whole,omitempty"` // bins: every bound and value is an integer
	Members    []Member          `json:"members,omitempty"`
}

// A Member of a group. When is set for listed members only.
type Member struct {
	Key        string            `json:"key"`
	When       string            `json:"when,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"`
}

// An Erratum accounts for changes that Version made. Kind is "correction" or
// "update"; Data says that a CSV file changed, and Text that the words now say
// something else of a number.
type Erratum struct {
	ID      string   `json:"id"`
	Version Version  `json:"version"`
	Covers  []string `json:"covers"`
	Data    bool     `json:"data"`
	Text    bool     `json:"text,omitempty"`
	Kind    string   `json:"kind"`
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

// Parse reads a metrics.json. The file names each figure's measure and not its
// type, so the caller supplies measure.Describe, which knows the measures.
func Parse(data []byte, describe func(*Figure) error) (*Metrics, error) {
	m := new(Metrics)
	if err := json.Unmarshal(data, m); err != nil {
		return nil, fmt.Errorf("not a metrics file: %w", err)
	}
	if m.Format != Format {
		return nil, fmt.Errorf("format %d is not one that this Imprint reads; install a newer Imprint", m.Format)
	}
	for name, f := range m.Figures {
		if f == nil || slices.ContainsFunc(f.Cells, func(c Cell) bool { return len(c.Key) != len(f.Dimensions()) }) {
			return nil, fmt.Errorf("not a metrics file: figure %s is malformed", name)
		}
		if err := describe(f); err != nil {
			return nil, fmt.Errorf("figure %s: %w", name, err)
		}
	}
	for name, g := range m.Groups {
		if g == nil {
			return nil, fmt.Errorf("not a metrics file: group %s is malformed", name)
		}
	}
	return m, nil
}

// JSON writes a value the way all of Imprint's JSON files are written:
// indented, with < and & as they are. The value must hold only plain data.
func JSON(value any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return b.Bytes()
}
