// Package personal finds columns that look as if they identify people or hold their own words. It
// goes by a column's name and by a sample of its values, and looks for e-mail addresses in every cell.
package personal

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// sampled is how many different values of a column are judged.
const sampled = 200

// A Column gathers what is judged of one column. Only Name need be set.
type Column struct {
	Name string

	values    []string // the first few that differ
	seen      map[string]bool
	cells     int // filled ones, up to the last of values
	firstLine int
	mailLine  int // of the first e-mail address, or 0
}

// Add takes in a trimmed cell, and the line that it is on.
func (c *Column) Add(cell []byte, line int) {
	if c.mailLine == 0 && bytes.IndexByte(cell, '@') >= 0 && mailAddress().Match(cell) {
		c.mailLine = line
	}
	if len(cell) == 0 || len(c.values) == sampled {
		return
	}
	c.cells++
	if c.seen[string(cell)] {
		return
	}
	if c.seen == nil {
		c.seen, c.firstLine = map[string]bool{}, line
	}
	c.seen[string(cell)], c.values = true, append(c.values, fold.Digits(string(cell)))
}

// A Finding is a column that looks personal.
type Finding struct {
	Column string
	Holds  string // such as "telephone numbers"
	Line   int
}

// Judge finds those of one file's columns that look personal.
func Judge(columns []*Column) (findings []Finding) {
	kinds := make([]string, len(columns))
	for i, c := range columns {
		kinds[i] = c.kind()
	}
	aboutPeople := slices.ContainsFunc(kinds, func(kind string) bool { return kind != "" && kind != freeText && kind != coordinates })
	for i, c := range columns {
		if kinds[i] == "" && aboutPeople && len(c.values) > 0 && bareName().MatchString(c.words()) {
			kinds[i] = names
		}
		if kinds[i] != "" {
			findings = append(findings, Finding{c.Name, kinds[i], cmp.Or(c.mailLine, c.firstLine)})
		}
	}
	return findings
}

var wordStart = pattern.Lazy(`([a-z])([A-Z])|[[:punct:]]`)

// words returns the column's name in small letters, with spaces between its words.
func (c *Column) words() string {
	return strings.ToLower(strings.TrimSpace(wordStart().ReplaceAllString(c.Name, "$1 $2")))
}

// most reports whether at least a part of the sampled values pass a test.
func (c *Column) most(part float64, test func(string) bool) bool {
	passed := 0
	for _, value := range c.values {
		if test(value) {
			passed++
		}
	}
	return passed > 0 && float64(passed) >= part*float64(len(c.values))
}

// isVaried reports whether most rows have a value of their own, as they do not where one is chosen from a list.
func (c *Column) isVaried() bool { return 2*len(c.values) > c.cells }

// JudgeMembers is Judge for a column of which only the different values are published. A few long
// ones are the answers that a question offered, and those on consent name nobody.
func JudgeMembers(c *Column) []Finding {
	const mostOffered = 12
	return slices.DeleteFunc(Judge([]*Column{c}), func(found Finding) bool {
		return found.Holds == Refusals || found.Holds == freeText && len(c.values) <= mostOffered && !textName().MatchString(c.words())
	})
}

// Of a large file, the first stretches are read, and then one in so many.
const readWhole, readEvery = 4, 32

// InFile judges every column of a CSV file that has been read before, in this dialect.
func InFile(ctx context.Context, file outdir.File, dialect metrics.Dialect) ([]Finding, error) {
	content, err := file.Reader()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var columns []*Column
	stretches, onConsent := 0, false
	wanted := func(text []byte) bool {
		stretches++
		// A sample may miss one address, one refusal, or the few cells of a column that are filled.
		return stretches <= readWhole || stretches%readEvery == 0 || bytes.IndexByte(text, '@') >= 0 || onConsent ||
			slices.ContainsFunc(columns, func(c *Column) bool { return c.cells < sampled })
	}
	err = dataset.EachRecord(ctx, content, dialect, wanted, func(line int, cells [][]byte) {
		for i, cell := range cells {
			if line == dialect.HeaderLine {
				columns = append(columns, &Column{Name: cmp.Or(string(cell), fmt.Sprint("number ", i+1))})
				onConsent = onConsent || IsOnConsent(string(cell))
			} else if i < len(columns) {
				columns[i].Add(cell, line)
			}
		}
	})
	return Judge(columns), err
}
