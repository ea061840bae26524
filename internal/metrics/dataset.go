package metrics

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
)

// This file says which files the numbers come from, and how they were read.

// File identifies a CSV file and says how it was read.
type File struct {
	Publish Publish  `json:"publish,omitempty"`
	SHA256  string   `json:"sha256,omitempty"`        // only of a file that is published whole
	Salted  string   `json:"salted_sha256,omitempty"` // of any other; see package publish
	Rows    int      `json:"rows,omitempty"`          // 0 if min_count withholds the number
	Columns int      `json:"columns"`
	Dialect Dialect  `json:"dialect,omitzero"`
	Extract *Extract `json:"extract,omitempty"`

	// OtherHash is the salted hash of a file that is published whole, or the plain hash of any other. It is known only
	// if the file is at hand, and tells a diff that a file is the same, though publish has changed.
	OtherHash string `json:"-"`
}

// hashes lists all that the file is known by. Two files that share one give the same figures.
func (f File) hashes() []string {
	hashes := []string{f.SHA256, f.Salted, f.OtherHash}
	if f.Extract != nil {
		hashes = append(hashes, fmt.Sprint(f.Extract.SHA256, " of ", f.Rows, " rows"))
	}
	return slices.DeleteFunc(hashes, func(hash string) bool { return hash == "" })
}

// Dialect is all that a reader needs to get the same cells without guessing.
type Dialect struct {
	Encoding   string `json:"encoding"` // a WHATWG name
	Delimiter  string `json:"delimiter"`
	HeaderLine int    `json:"header_line"`
	Decimal    string `json:"decimal"`
	Thousands  string `json:"thousands,omitempty"`
	SkipLines  []int  `json:"skip_lines,omitempty"` // in order; a row that starts on one is not data
	// BlankRowsTo is the last line down to which a row of empty cells is data. Below it, such a row is skipped.
	BlankRowsTo int `json:"blank_rows_to,omitempty"`
}

// IsZero reports whether nothing is set.
func (d Dialect) IsZero() bool { return reflect.ValueOf(d).IsZero() }

// A Dataset is a table of rows that figures are measured on. If it is stacked from several files, each has its own
// record among Metrics.Tables, and File has only publish and the size of the whole.
type Dataset struct {
	Name       string   `json:"file,omitempty"` // empty if it is stacked
	Stack      []string `json:"files,omitempty"`
	FileColumn string   `json:"file_column,omitempty"`
	File
	MinCount int64             `json:"min_count,omitempty"`
	Define   map[string]string `json:"define,omitempty"` // its own definitions
	Key      Key               `json:"key,omitempty"`
	Weight   string            `json:"weight,omitempty"`
	Missing  []string          `json:"missing,omitempty"`
	Require  []string          `json:"require,omitempty"`
	Where    string            `json:"where,omitempty"`
	Excluded *int              `json:"excluded,omitempty"` // the rows that Where leaves out, unless they are withheld
	Survey   *Survey           `json:"survey,omitempty"`
	// BrowseWhen is the setting browse_when, by the name of each condition.
	BrowseWhen map[string]Restriction `json:"browse_when,omitempty"`
}

// A Restriction names the columns that the page of rows shows only where some condition holds.
type Restriction struct {
	Columns []string `json:"columns"`
	Rows    int      `json:"rows"` // of those that count, the number in which it holds
}

// FileNames lists the files that hold the rows, in order.
func (d *Dataset) FileNames() []string {
	if d.Name != "" {
		return []string{d.Name}
	}
	return d.Stack
}

// Called names the dataset by its files, for a message.
func (d *Dataset) Called() string { return strings.Join(d.FileNames(), " + ") }

// A Tally is a number of rows that min_count may withhold. JSON has null for that.
type Tally int64

// Withheld stands for a number that is above 0 and is not published.
const Withheld Tally = -1

// MarshalJSON implements json.Marshaler.
func (t Tally) MarshalJSON() ([]byte, error) {
	if t == Withheld {
		return []byte("null"), nil
	}
	return json.Marshal(int64(t))
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Tally) UnmarshalJSON(data []byte) error {
	*t = Withheld // which null leaves as it is
	return json.Unmarshal(data, (*int64)(t))
}

// A Survey says how the rows were sampled. Each setting names a column or a definition.
type Survey struct {
	Weight  string `json:"weight"`
	Strata  string `json:"strata,omitempty"`
	Cluster string `json:"cluster,omitempty"`

	StratumCount   int64 `json:"stratum_count"`
	ClusterCount   Tally `json:"cluster_count"`
	ZeroWeightRows Tally `json:"zero_weight_rows"` // within where
	// Kish's effective size of the sample, and its number of rows over that. Formats 1 and 2 lack them, and so does a
	// dataset of which min_count withholds any number of rows.
	EffectiveSize string `json:"effective_size,omitempty"`
	DesignEffect  string `json:"design_effect,omitempty"`
}

// A Key is the columns that tell the rows apart. In JSON, one alone is a text.
type Key []string

// MarshalJSON implements json.Marshaler.
func (k Key) MarshalJSON() ([]byte, error) {
	if len(k) == 1 {
		return JSON(k[0]), nil
	}
	return JSON([]string(k)), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (k *Key) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		*k = Key{""}
		return json.Unmarshal(data, &(*k)[0])
	}
	return json.Unmarshal(data, (*[]string)(k))
}

// A Join adds a side table's columns to the dataset's rows.
type Join struct {
	As            string            `json:"as"`
	On            map[string]string `json:"join"` // the table's column, by the dataset's
	Unmatched     string            `json:"unmatched,omitempty"`
	UnmatchedRows Tally             `json:"unmatched_rows"` // counted rows whose filled key the table lacks
}

// Columns returns the pairs of On: the dataset's columns and the table's.
func (j *Join) Columns() (own, theirs []string) {
	own = slices.Sorted(maps.Keys(j.On))
	for _, name := range own {
		theirs = append(theirs, j.On[name])
	}
	return own, theirs
}

// Supplies reports whether a column such as iso.region comes from the joined table, and returns its name there: region.
func (j *Join) Supplies(column string) (string, bool) {
	table, name, dotted := strings.Cut(column, ".")
	return name, dotted && fold.Equal(table, j.As)
}
