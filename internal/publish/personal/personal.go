// Package personal finds columns that look as if they identify people or hold people's own words, so that they are not
// published unawares. It goes by a column's name and a sample of its values, and looks for e-mail addresses in every
// cell. Start at InFile, which fills a Column for each column of a file and passes them to Judge.
package personal

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// sampleSize is how many different values of a column are judged.
const sampleSize = 200

// A Column gathers what is judged of one column. Only Name need be set.
type Column struct {
	words       string // its Name, as isCalled matches it
	Name        string
	Description string // such as the question that it answers

	values    []string // the first sampleSize different values
	seen      map[string]bool
	cells     int // the filled cells that were seen while values had room
	firstLine int
	mailLine  int // of the first e-mail address, or 0
}

// Add takes in a trimmed cell, and the line that it is on.
func (c *Column) Add(cell []byte, line int) {
	if c.mailLine == 0 && bytes.IndexByte(cell, '@') >= 0 && mailAddress().Match(cell) {
		c.mailLine = line
	}
	if len(cell) == 0 || len(c.values) == sampleSize {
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
	Column string // empty for what stands in no column: above the header, in it, or beyond its last cell
	Holds  string // such as "telephone numbers"
	Line   int
}

// Judge finds the columns of one file that look personal. A column that is called only "name" counts if another column
// shows that the rows are people.
func Judge(columns []*Column) (findings []Finding) {
	kinds, aboutPeople := make([]string, len(columns)), false
	for i, c := range columns {
		kinds[i] = c.kind()
		aboutPeople = aboutPeople || kinds[i] != "" && kinds[i] != freeText && kinds[i] != coordinates
	}
	for i, c := range columns {
		if kinds[i] == "" && aboutPeople && len(c.values) > 0 && c.isCalled(bareName) {
			kinds[i] = names
		}
		if kinds[i] != "" {
			findings = append(findings, Finding{c.Name, kinds[i], cmp.Or(c.mailLine, c.firstLine)})
		}
	}
	return findings
}

var wordStart = pattern.Lazy(`([a-z])([A-Z])|[[:punct:]]`)

// isCalled matches the column's description, or its name in small letters and as separate words: "birth date" for
// birthDate or Birth_Date.
func (c *Column) isCalled(name func() *regexp.Regexp) bool {
	if c.words == "" {
		c.words = strings.ToLower(strings.TrimSpace(wordStart().ReplaceAllString(c.Name, "$1 $2")))
	}
	return name().MatchString(c.words) || name().MatchString(strings.ToLower(c.Description))
}

// atLeast reports whether at least a part of the sampled values, such as 0.5 for half, pass a test.
func (c *Column) atLeast(part float64, test func(string) bool) bool {
	passed := 0
	for _, value := range c.values {
		if test(value) {
			passed++
		}
	}
	return passed > 0 && float64(passed) >= part*float64(len(c.values))
}

// isVaried reports whether most rows have a value of their own, unlike answers that are chosen from a list.
func (c *Column) isVaried() bool { return 2*len(c.values) > c.cells }

// JudgeMembers is Judge for a column of which only the different values are published. A few long values are then the
// answers that a question offered, and answers on consent name nobody.
func JudgeMembers(c *Column) []Finding {
	const mostOffered = 12
	offered := len(c.values) <= mostOffered && !c.isCalled(textName)
	return slices.DeleteFunc(Judge([]*Column{c}), func(found Finding) bool {
		return found.Holds == Refusals || found.Holds == freeText && offered
	})
}

// InFile reads the first readWhole stretches of a large file, and then one in every readEvery.
const readWhole, readEvery = 4, 32

// InFile judges every column of a CSV file that has been read before, in this dialect, and looks for e-mail addresses
// in the rest of the file. Descriptions are by name.
func InFile(ctx context.Context, file outdir.File, dialect metrics.Dialect,
	descriptions map[string]string) ([]Finding, error) {
	content, err := file.Reader()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	var columns []*Column
	var outside Column
	stretches, onConsent := 0, false
	wanted := func(text []byte) bool {
		stretches++
		// A sample may miss one address, one refusal, or the few cells of a column that are filled.
		return stretches <= readWhole || stretches%readEvery == 0 || bytes.IndexByte(text, '@') >= 0 || onConsent ||
			slices.ContainsFunc(columns, func(c *Column) bool { return c.cells < sampleSize })
	}
	err = dataset.EachRecord(ctx, content, dialect, wanted, func(line int, cells [][]byte) {
		for i, cell := range cells {
			if line > dialect.HeaderLine && i < len(columns) {
				columns[i].Add(cell, line)
				continue
			}
			outside.Add(cell, line)
			if line == dialect.HeaderLine {
				c := &Column{Name: cmp.Or(string(cell), fmt.Sprint("number ", i+1))}
				c.Description = descriptions[string(cell)]
				columns, onConsent = append(columns, c), onConsent || c.isCalled(consentName)
			}
		}
	})
	findings := Judge(columns)
	if outside.mailLine > 0 {
		findings = append(findings, Finding{Holds: mailAddresses, Line: outside.mailLine})
	}
	return findings, err
}
