// Package metrics defines metrics.json: every number of one version of a
// report, with the definitions that produced it and no language. Pages,
// charts, tables and diffs all read this one result.
package metrics

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/imprint/imprint/internal/fold"
)

// Metrics is the content of metrics.json.
type Metrics struct {
	Format   int                `json:"format"`
	Report   string             `json:"report"`
	Version  Version            `json:"version"`
	Date     string             `json:"date"`
	Dataset  Dataset            `json:"dataset"`
	Tables   map[string]File    `json:"tables"` // side tables by file name
	Columns  Readings           `json:"columns,omitempty"`
	Joins    map[string]*Join   `json:"joins,omitempty"` // by file name
	Facts    map[string]Fact    `json:"facts"`
	Define   map[string]string  `json:"define"`
	Groups   map[string]*Group  `json:"groups"`
	Order    []string           `json:"order"` // the figures, as report.toml lists them
	Figures  map[string]*Figure `json:"figures"`
	Released map[string]*string `json:"released,omitempty"` // the published value of each Quotation in a calc or claim
	Claims   map[string]*Claim  `json:"claims,omitempty"`
	Errata   []Erratum          `json:"errata"`

	indexing    sync.Once
	figureNames fold.Set // made by Figure, once the names are final
}

// A Fact is recorded, not computed. Type is "number", "date" or "text".
type Fact struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

// Group is a group's definition and its members. The members of a values
// group without an order depend on each figure's base, and are not listed.
type Group struct {
	Form   string   `json:"form"` // members, values, bins, top, each, periods or columns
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

	Periods string   `json:"periods,omitempty"`
	Step    string   `json:"step,omitempty"`
	FromDay string   `json:"from_day,omitempty"`
	ToDay   string   `json:"to_day,omitempty"`
	Columns []string `json:"columns,omitempty"`

	Attributes []string          `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"` // attribute to the column of its URL
	Whole      bool              `json:"whole,omitempty"` // bins: every bound and value is an integer
	Days       []string          `json:"days,omitempty"`  // periods: the first and last that the data covers
	Members    []Member          `json:"members,omitempty"`
}

// A Member of a group. When is set for listed members only.
type Member struct {
	Key        string            `json:"key"`
	When       string            `json:"when,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"`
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

// IsEditorial reports whether the erratum covers nothing.
func (e Erratum) IsEditorial() bool { return len(e.Covers) == 0 && !e.Data && !e.Text }

// Amendment sums up the errata of some versions: "correction" if one corrects
// anything, or else "update" if one updates anything, or else "".
func Amendment(errata []Erratum, of func(Version) bool) (kind string) {
	for _, e := range errata {
		if of(e.Version) && !e.IsEditorial() && kind != "correction" {
			kind = e.Kind
		}
	}
	return kind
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
	if m.Format < 1 || m.Format > newestFormat {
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
	if err := cmp.Or(noneNull("group", m.Groups), noneNull("join", m.Joins), noneNull("claim", m.Claims)); err != nil {
		return nil, err
	}
	return m, nil
}

func noneNull[T any](kind string, records map[string]*T) error {
	for name, record := range records {
		if record == nil {
			return fmt.Errorf("not a metrics file: %s %s is malformed", kind, name)
		}
	}
	return nil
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
