// Package codebook holds what another program's file knows about its columns, and a CSV file cannot: the question of
// each, the words for its codes, and the codes that stand for no answer. Codes are spelled as in the CSV file.
package codebook

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/metrics"
)

// A Codebook describes the columns of a CSV file, in their order.
type Codebook struct {
	Title     string
	Variables []*Variable
	Survey    metrics.Survey // without a Weight, the file declares none

	size int // of the answers
}

// A Variable describes one column.
type Variable struct {
	Name    string
	Label   string   // its question; may be empty
	Answers []Answer // one for each code, in the order of the codes, once Sort is called
	Missing []string // codes and ranges, as report.toml's missing lists them
}

// An Answer is a code with its label.
type Answer struct {
	Code, Label string
	Unused      bool // no row has the code
}

// A file may give one list of labels to thousands of variables, so its size does not bound theirs.
const (
	maxSize    = 64 << 20
	answerSize = 32 // beside its texts
)

// AddAnswer labels one of a variable's codes. An empty code or label is passed over.
func (c *Codebook) AddAnswer(v *Variable, code, label string) error {
	c.size += answerSize + len(code) + len(label)
	if c.size > maxSize {
		return fmt.Errorf(
			"the labels of its values pass the limit of %d MiB; save a copy with fewer variables", maxSize>>20)
	}
	if code, label := strings.TrimSpace(code), Words(label); code != "" && label != "" {
		v.Answers = append(v.Answers, Answer{Code: code, Label: label})
	}
	return nil
}

// Words returns a label on one line, without control characters.
func Words(label string) string {
	isGap := func(r rune) bool { return r == ' ' || unicode.IsControl(r) }
	return strings.TrimSpace(strings.Join(strings.FieldsFunc(label, isGap), " "))
}

// IsEmpty reports whether the codebook is nil, or says no more than the CSV file's header does.
func (c *Codebook) IsEmpty() bool {
	says := func(v *Variable) bool { return v.Label != "" || v.Answers != nil || v.Missing != nil }
	return c == nil || c.Title == "" && c.Survey.Weight == "" && !slices.ContainsFunc(c.Variables, says)
}

// Sort puts the answers in the order of their codes, numbers first. Of two labels for one code, the later holds.
func (v *Variable) Sort() {
	number := func(a Answer) float64 {
		if x, err := strconv.ParseFloat(a.Code, 64); err == nil && !math.IsNaN(x) {
			return x
		}
		return math.Inf(1)
	}
	slices.Reverse(v.Answers)
	slices.SortStableFunc(v.Answers, func(a, b Answer) int {
		return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a.Code, b.Code))
	})
	v.Answers = slices.CompactFunc(v.Answers, func(a, b Answer) bool { return a.Code == b.Code })
}
