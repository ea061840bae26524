package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/project/paths"
)

// PrivateFiles lists the CSV files that are not published whole, and their secrets, by their paths in the site.
func (p *Public) PrivateFiles() (files []string) {
	for _, name := range p.Metrics.WithheldFiles() {
		path := paths.DataFile(p.Metrics.Report, name)
		files = append(files, path, SaltFile(path))
	}
	return files
}

// Summary says what a release makes public of each CSV file, in a phrase for each, and how many cells it hides.
func (p *Public) Summary() (sentences []string) {
	m := p.Metrics
	for _, name := range m.FileNames() {
		file := m.Files()[name]
		var sentence string
		switch bundled, ok := file.Bundled(); {
		case !ok:
			sentence = fmt.Sprintf("no row of %s, only a salted hash of it", name)
		case file.Extract != nil:
			sentence = fmt.Sprintf(`an extract of %s, with %d of its %d rows and the columns "%s"`,
				name, bundled.Rows, file.Rows, strings.Join(p.Outlines[name].Names, `", "`))
		default:
			sentence = fmt.Sprintf("all of %s (rows: %d, columns: %d)", name, file.Rows, file.Columns)
			for _, s := range m.Sources() {
				if d := s.Dataset; slices.Contains(d.FileNames(), name) && d.Excluded != nil && *d.Excluded > 0 {
					sentence += fmt.Sprintf(", also the rows outside where (%d)", *d.Excluded)
				}
			}
		}
		sentences = append(sentences, sentence)
	}
	if cells, hidden := m.HiddenCells(); hidden > 0 {
		sentences = append(sentences, fmt.Sprintf(
			"%d of the %d cells, since min_count hides the others; imprint figures lists them", cells-hidden, cells))
	}
	return sentences
}
