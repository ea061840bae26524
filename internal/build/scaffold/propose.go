package scaffold

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/publish/personal"
)

const (
	maxColumns  = 500 // unless the user names the columns
	maxCompared = 6   // members of a group in a chart of two columns
)

// A proposal is a report on a user's file. It is what the templates are given.
type proposal struct {
	settings
	Report, Title, File, Key string
	Missing, Unseen, Accept  []string
	Dialect                  metrics.Dialect
	Topics, Headlines        []*topic
	Survey                   *weighting // nil if no column looks like a weight
	Where                    []string   // the conditions that a row must meet

	Chapters []*chapter // of a long report

	sheet     *sheet
	notes     []string
	auxiliary []string             // the columns that only serve to leave out or to weight rows
	codes     []string             // the numbers that stand for no answer in several columns
	omitted   map[string]*omission // by their reason
}

// MinCount is the report's min_count. With one, the draft spells no rare value, and quotes no cell that may be hidden.
func (p *proposal) MinCount() int {
	if p.Publish == metrics.FiguresOnly {
		return spec.DefaultMinCount
	}
	return 0
}

// Entries lists the lines of [columns].
func (p *proposal) Entries() (entries []entry) {
	for _, t := range p.Topics {
		entries = append(entries, t.entries()...)
	}
	for _, name := range p.sheet.Header {
		if p.isDesignColumn(name) {
			entries = append(entries, entryOf(p.sheet.variable(name)))
		}
	}
	return filter(entries, func(e entry) bool { return e.Settings() != nil })
}

// Propose returns a site with a report on the user's file, and notes on how the file was read and what was left out.
// The site is nil if there is a problem.
func Propose(ctx context.Context, d Options, today time.Time, problems *diag.List) (site *NewSite, notes []string) {
	book := d.Converted.Codebook
	if book != nil {
		d.Dialect.Decimal = "."
	}
	s := d.read(ctx, problems)
	if s == nil {
		return nil, nil
	}
	file := filepath.Base(d.Path)
	stem := strings.TrimSuffix(file, filepath.Ext(file))
	p := &proposal{
		settings: settings{today.Format(time.DateOnly), `"en"`, "YOUR ORGANISATION", d.Publish, nil},
		Report:   cmp.Or(d.Report, slug(stem, "-"), "report"), File: file,
		Missing: s.missing, Unseen: d.Unseen, Accept: d.Accept, Dialect: s.dialect(d.Dialect), sheet: s,
		omitted: map[string]*omission{},
	}
	if s.Rows < p.MinCount() {
		problems.Errorf(diag.Pos{File: s.Name},
			"the file has fewer than %d rows, so min_count would hide every figure; give another --publish",
			p.MinCount())
		return nil, nil
	}
	p.Title = cmp.Or(spaced(stem), p.Report)
	if !isPortable(file) {
		p.File = p.Report + ".csv"
	}
	data := paths.DataFile(p.Report, p.File)
	if d.Publish != metrics.WholeFile {
		p.Ignored = []string{paths.IgnoreLine(data), paths.IgnoreLine(publish.SaltFile(data))}
	}
	if !book.IsEmpty() {
		p.Title = cmp.Or(book.Title, p.Title)
		if p.Ignored != nil { // a label may be a person's name
			p.Ignored = append(p.Ignored, paths.IgnoreLine(codebook.File(data)))
		}
	}
	headerLine := s.Dialect.HeaderLine
	p.notes = []string{fmt.Sprintf("%s:%d: the header; columns: %d, rows: %d", s.Name, headerLine, s.Columns, s.Rows)}
	if headerLine > 1 && d.Dialect.HeaderLine == 0 {
		p.note("the lines above the header are left out; if they are data, give --header-line")
	}
	p.notes = append(p.notes, s.notes...)
	if s.found != nil {
		p.note(
			"%s stands among numbers or in several columns, so it is read as an empty cell in every column; if it is a real answer, run init again with --unseen and that text",
			diag.QuoteSome(s.found))
	}
	p.leaveOutPreviews()
	p.proposeSurvey()
	stored := outdir.Stored(d.folder(), file)
	found, err := personal.InFile(ctx, stored, s.Dialect, s.questions())
	if problems.Add(diag.Pos{File: d.Path}, err) {
		return nil, nil
	}
	if !problems.Passes(func() { p.chooseTopics(p.eligibleColumns(d, found), d.Columns != nil, problems) }) {
		return nil, nil
	}
	p.gatherBatteries()
	p.noteCodes()
	p.nameTopics()
	p.relateTopics()
	p.divideIntoChapters()
	rendered, err := render(map[string]string{
		paths.SpecFile(p.Report):         "files/proposal/report.toml",
		paths.ProseFile(p.Report, "en"):  "files/proposal/prose.md",
		paths.LabelsFile(p.Report, "en"): "files/proposal/labels.toml",
	}, p)
	for _, c := range p.Chapters {
		text, fault := renderFile("files/proposal/chapter.md", c)
		rendered[paths.ChapterFile(p.Report, c.Name, "en")], err = text, cmp.Or(err, fault)
	}
	if problems.Add(diag.Pos{}, err) {
		return nil, nil
	}
	rendered[data] = stored
	if !book.IsEmpty() {
		rendered[codebook.File(data)] = outdir.Lazy(func() ([]byte, error) { return Codebook(book, p.File) })
	}
	return &NewSite{Report: p.Report, Files: rendered, Placeholders: []string{"authors", "license", "credit"}}, p.notes
}

// isPortable reports whether a file can keep its name in a site, on any system.
func isPortable(name string) bool {
	return source.IsLocal(name) && paths.Unportable(name) == "" && !strings.HasPrefix(name, ".") &&
		fold.Contains([]string{".csv", ".tsv", ".txt"}, filepath.Ext(name))
}

func (p *proposal) chooseTopics(names []string, named bool, problems *diag.List) {
	p.codes = p.sheet.recurringCodes(names)
	for i, name := range names {
		column := p.sheet.Column(name)
		if len(p.Topics) == maxColumns && !named {
			p.note("no figure for the further columns %s; choose columns with --columns", diag.QuoteSome(names[i:]))
			return
		}
		if p.isDesignColumn(name) || slices.Contains(p.auxiliary, name) {
			continue
		}
		if p.sheet.isRepeated(name) {
			p.omit(column, "two columns have this name; rename one")
		} else if t := p.examine(column, problems); t != nil {
			p.Topics = append(p.Topics, t)
		}
	}
}

// relateTopics picks the headline cards and the comparisons. The first column of a few categories becomes the By of the
// first measured column, and of the second column of a few categories.
func (p *proposal) relateTopics() {
	var measured, divided []*topic
	for _, t := range p.Topics {
		if t.Measured && !t.Years {
			measured = append(measured, t)
		} else if t.Charted && !t.Measured && t.Battery == nil && t.Separator == "" && t.MinRows == 0 &&
			(!t.Coded || t.Members != nil) && len(t.values) > 1 && len(t.values) <= maxCompared &&
			2*countRows(t.values) > p.sheet.Rows {
			divided = append(divided, t)
		}
	}
	p.Headlines = measured[:min(len(measured), 2)]
	if len(divided) > 0 {
		for _, t := range slices.Concat(measured[:min(len(measured), 1)], divided[1:min(len(divided), 2)]) {
			t.By = divided[0]
		}
	}
}

// note tells the user something about the file.
func (p *proposal) note(format string, args ...any) {
	p.notes = append(p.notes, diag.At(diag.Pos{File: p.sheet.Name}, format, args...).Error())
}

// noteAt is note for the first cell that has one of a column's values.
func (p *proposal) noteAt(column *dataset.Column, code int, format string, args ...any) {
	p.notes = append(p.notes, diag.At(p.sheet.Pos(column.Codes.First(uint32(code))), format, args...).Error())
}

// omit notes why a column has no topic, and returns nil.
func (p *proposal) omit(column *dataset.Column, format string, args ...any) *topic {
	reason := fmt.Sprintf(format, args...)
	if p.omitted[reason] == nil {
		p.omitted[reason], p.notes = &omission{note: len(p.notes)}, append(p.notes, "")
	}
	o := p.omitted[reason]
	o.columns = append(o.columns, column.Name)
	p.notes[o.note] = fmt.Sprintf("%s: no figure for %s: %s", p.sheet.Name, diag.QuoteSome(o.columns), reason)
	return nil
}

// An omission is the columns that are left out for one reason, and the index of their note.
type omission struct {
	columns []string
	note    int
}

// omitAt is omit where one of the column's values is the cause.
func (p *proposal) omitAt(column *dataset.Column, code int, format string, args ...any) *topic {
	p.noteAt(column, code, "no figure for %s: %s", diag.Quote(column.Name), fmt.Sprintf(format, args...))
	return nil
}
