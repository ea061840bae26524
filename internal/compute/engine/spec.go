// Package engine turns a report.toml and its CSV files into metrics. It finds
// each figure's rows with package rowexpr, and has package measure compute its
// cells. No other package does arithmetic on data, and all of it is exact.
//
// ReadSpec checks the file's form. Compute then compiles the expressions, reads
// the columns that they use, and measures each figure. A mistake spoils only
// the figures that depend on it, so one run reports all that it can.
package engine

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
	"github.com/imprint/imprint/internal/compute/rowexpr"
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
	License    string
	Credit     string
	Creator    string // of the dataset; may be empty
	AsOf       string // the fact that is the day of the data; may be empty
	Follows    string // the report of which this is the next edition
	Errata     []Erratum
	Accept     diag.Acceptance

	places      map[string]diag.Pos // see Pos
	dataset     datasetSpec
	dialects    map[string]metrics.Dialect // of side tables
	publish     map[string]metrics.Publish // by file name, where it is set
	joins       []*join
	columns     map[string]*columnEntry // by key in [columns]
	claims      []*definition
	facts       map[string]metrics.Fact
	definitions []*definition
	groups      []*group
	figures     []*figure
}

type definition struct {
	name string
	setting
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

// ReadSpec reads a report's report.toml. The result is nil only if the file or
// its version cannot be read at all.
func ReadSpec(fsys fs.FS, report string, problems *diag.List) *Spec {
	t := tomlfile.Read(fsys, paths.SpecFile(report), problems)
	if t == nil {
		return nil
	}
	t.Require("version", "date", "authors")
	s := &Spec{
		Report: report, VersionPos: t.Pos("version"), DatePos: t.Pos("date"), Authors: author.Read(t, "authors", problems),
		DOI: bareDOI(t.String("doi")), Follows: settingOf(t, "follows").text, publish: map[string]metrics.Publish{},
	}
	if s.DOI != "" && !doi().MatchString(s.DOI) {
		t.Errorf("doi", "%s is not a DOI; write it like 10.1234/abcd", diag.Quote(s.DOI))
	}
	s.Date = dateOf(t.Value("date"))
	if s.Date == "" && t.Has("date") {
		t.Errorf("date", "date is not a day; write it like 2026-11-09")
	}
	versioned := t.Has("version") && problems.Passes(func() { s.Version = versionOf(t, problems) })
	s.places = map[string]diag.Pos{"authors": t.Pos("authors"), "accept": t.Pos("accept"), "follows": t.Pos("follows")}
	s.readAccept(t, problems)
	s.readDataset(t, problems)
	s.readFacts(t.Table("facts"))
	s.checkAsOf(problems)
	s.readNamed(t, problems)
	s.readTables(t.Table("tables"), problems)
	s.readColumns(t.Table("columns"), problems)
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

func isFreeName(name string) bool { return rowexpr.IsName(name) && !fold.Equal(name, "facts") }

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
	define, groups := top.Table("define"), top.Table("groups")
	for _, name := range define.Keys() {
		take(define, name)
		s.definitions = append(s.definitions, &definition{name, settingOf(define, name)})
	}
	for _, name := range groups.Keys() {
		take(groups, name)
		g := &group{name: name, pos: groups.Pos(name)}
		g.broken = !problems.Passes(func() { g.read(groups.Table(name)) })
		s.groups = append(s.groups, g)
		s.places[paths.DataFile(s.Report, g.Each)] = g.positions["each"]
	}
}

// CSVFiles names the dataset and then the side tables, as report.toml does.
func (s *Spec) CSVFiles() (names []string) {
	for _, name := range slices.Concat([]string{s.dataset.Name}, s.eachTables(), s.joinedTables()) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Files lists report.toml and the CSV files and shapes that it names.
func (s *Spec) Files() []string {
	files := []string{paths.SpecFile(s.Report)}
	for _, name := range slices.Concat(s.CSVFiles(), s.shapeFiles()) {
		if file := paths.DataFile(s.Report, name); name != "" && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}
