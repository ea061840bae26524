package publish

import (
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/publish/personal"
)

// A consentColumn has the answers on consent that a withheld file holds for the published rows.
type consentColumn struct {
	personal.Column
	file         string // the first that has the column, by its name in report.toml
	qualified    string // see Public.qualified
	isUnreadable bool
}

// readConsent gathers the columns on consent behind the published rows, whether the report uses them or not. The files
// of a stack share their columns.
func (p *Public) readConsent() {
	byName := map[[2]string]*consentColumn{}
	for _, behind := range p.Behind {
		for _, name := range behind.Table.Header {
			if !personal.IsConsentColumn(name) {
				continue
			}
			key := [2]string{p.firstOfStack(behind.File), fold.Key(name)}
			c := byName[key]
			if c == nil {
				c = &consentColumn{file: behind.File, qualified: p.qualified(behind.File, name)}
				c.Name, byName[key], p.consent = name, c, append(p.consent, c)
			}
			c.read(behind)
		}
	}
}

func (c *consentColumn) read(behind engine.RowsBehind) {
	t := behind.Table
	if t.Column(c.Name) == nil { // nothing uses the column, so it was not read
		t = behind.Reread([]string{c.Name})
	}
	if t == nil || t.Column(c.Name) == nil {
		c.isUnreadable = true
		return
	}
	cells := t.Column(c.Name)
	for row := range behind.Rows {
		c.Add([]byte(cells.Cell(row)), 0)
	}
}

// firstOfStack returns the first file of the stack that holds a file, or else the file itself.
func (p *Public) firstOfStack(file string) string {
	for _, s := range p.Metrics.Sources() {
		if slices.Contains(s.Dataset.Stack, file) {
			return s.Dataset.Stack[0]
		}
	}
	return file
}
