// Package spec reads a report.toml, and checks all that needs no data. It is the first step of a computation;
// package plan is the next. docs/report.md describes the file.
//
// A mistake spoils only what depends on it, so that one run reports all that it can. What is spoilt is marked Broken.
package spec

import (
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/author"
	"github.com/imprint/imprint/internal/project/paths"
)

// Spec is a report.toml.
type Spec struct {
	Report     string
	Version    metrics.Version
	VersionPos diag.Pos
	Date       string // YYYY-MM-DD
	DatePos    diag.Pos
	Authors    []author.Author
	DOI        string
	AsOf       string // the fact that is the day of the data; may be empty
	Follows    string // the report of which this is the next edition
	Accept     diag.Acceptance

	Dataset *Dataset
	Facts   map[string]metrics.Fact
	Groups  []*groups.Group // the definitions, and then the groups
	Figures []*Figure
	Claims  []Claim
	Errata  []Erratum

	places map[string]diag.Pos // see Pos
}

var doi = pattern.Lazy(`^10\.[0-9]{4,9}/\S+$`)

// bareDOI takes a DOI out of its address, if it is given as one.
func bareDOI(text string) string {
	escaped, isAddress := strings.CutPrefix(text, "https://doi.org/")
	if bare, err := url.PathUnescape(escaped); isAddress && err == nil {
		return bare
	}
	return escaped
}

// Read reads a report's report.toml. The result is nil only if the file or
// its version cannot be read at all.
func Read(fsys fs.FS, report string, problems *diag.List) *Spec {
	t := tomlfile.Read(fsys, paths.SpecFile(report), problems)
	if t == nil {
		return nil
	}
	t.Require("version", "date", "authors")
	s := &Spec{
		Report: report, VersionPos: t.Pos("version"), DatePos: t.Pos("date"), Authors: author.Read(t, "authors", problems),
		DOI: bareDOI(t.String("doi")), Follows: t.Setting("follows").Text,
	}
	if s.DOI != "" && !doi().MatchString(s.DOI) {
		t.Errorf("doi", "%s is not a DOI; write it like 10.1234/abcd", diag.Quote(s.DOI))
	}
	s.Date = t.Day("date")
	versioned := t.Has("version") && problems.Passes(func() { s.Version = versionOf(t, problems) })
	s.places = map[string]diag.Pos{"authors": t.Pos("authors"), "accept": t.Pos("accept"), "follows": t.Pos("follows")}
	s.readAccept(t, problems)
	s.readDataset(t, problems)
	s.readFacts(t.Table("facts"))
	s.checkAsOf(problems)
	s.readNamed(t, problems)
	s.readTables(t.Table("tables"), problems)
	s.Dataset.readColumns(t.Table("columns"), problems)
	s.readFigures(t.Table("figures"), problems)
	s.readClaims(t.Table("claims"))
	s.readErrata(t.Tables("errata"), problems)
	s.checkPublish(problems)
	t.Done()
	if !versioned {
		return nil
	}
	return s
}

func (s *Spec) readAccept(t *tomlfile.Table, problems *diag.List) {
	s.Accept = diag.Acceptance{IDs: t.Strings("accept"), How: "accept = [%s] at the top of report.toml"}
	for i, id := range s.Accept.IDs {
		problems.Add(t.ItemPos("accept", i), diag.CheckAcceptable(id))
	}
}

// Pos returns the place of authors, accept, follows, license, credit, publish, browse or as_of, of a figure as
// figures.NAME, or of the setting that names a file, by the file's path.
// It is zero for anything else.
func (s *Spec) Pos(key string) diag.Pos { return s.places[key] }

func isFreeName(name string) bool { return expr.IsName(name) && !fold.Equal(name, "facts") }

func errNotAName(name string) error {
	return fmt.Errorf("%s cannot be a name in expressions; use letters, digits and _, start with a letter, and avoid reserved words", diag.Quote(name))
}

// readNamed reads definitions and groups, which share one namespace.
func (s *Spec) readNamed(top *tomlfile.Table, problems *diag.List) {
	taken := map[string]diag.Pos{}
	take := func(t *tomlfile.Table, name string) {
		if pos, clash := taken[fold.Key(name)]; clash {
			t.Errorf(name, "the name %s is already used on line %d; rename one", name, pos.Line)
		} else if !isFreeName(name) {
			t.Errorf(name, "%v", errNotAName(name))
		}
		taken[fold.Key(name)] = t.Pos(name)
	}
	define, tables := top.Table("define"), top.Table("groups")
	for _, name := range define.Keys() {
		take(define, name)
		s.Groups = append(s.Groups, groups.Define(name, define.Setting(name)))
	}
	for _, name := range tables.Keys() {
		take(tables, name)
		var g *groups.Group
		passed := problems.Passes(func() { g = groups.Read(name, tables.Table(name)) })
		g.Pos, g.Broken = tables.Pos(name), !passed
		s.Groups = append(s.Groups, g)
		s.places[paths.DataFile(s.Report, g.Each)] = g.PosOf("each")
	}
}

// CSVFiles names the dataset and then the side tables, as report.toml does.
func (s *Spec) CSVFiles() (names []string) {
	for _, name := range slices.Concat([]string{s.Dataset.Name}, s.EachTables(), s.Dataset.joinedTables()) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Files lists report.toml and the CSV files and shapes that it names.
func (s *Spec) Files() []string {
	files := []string{paths.SpecFile(s.Report)}
	for _, name := range slices.Concat(s.CSVFiles(), s.ShapeFiles()) {
		if file := paths.DataFile(s.Report, name); name != "" && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}

// ShapeFiles lists the files that the maps are drawn on.
func (s *Spec) ShapeFiles() (names []string) {
	for _, f := range s.Figures {
		if f.Chart.Shapes != "" {
			names = append(names, f.Chart.Shapes)
		}
	}
	return names
}

func versionOf(t *tomlfile.Table, problems *diag.List) (v metrics.Version) {
	if text, ok := t.Value("version").(string); ok {
		var err error
		v, err = metrics.ParseVersion(text)
		problems.Add(t.Pos("version"), err)
	} else if t.Has("version") {
		t.Errorf("version", `version needs quotes, or 1.10 would be 1.1; write it like "1.0"`)
	}
	return v
}
