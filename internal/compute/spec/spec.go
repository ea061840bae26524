// Package spec reads a report.toml, and checks all that needs no data. It is the first step of a computation;
// package plan is the next. docs/reference/report.md describes the file.
//
// A mistake spoils only what depends on it, so that one run reports all that it can. What is spoilt is marked Broken.
// Start at Read.
package spec

import (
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
	paths.Outline

	Datasets []*Dataset // the main one, and then the others by name
	Facts    map[string]metrics.Fact
	Groups   []*groups.Group // the definitions, and then the groups
	Figures  []*Figure
	Claims   []Claim
	Errata   []Erratum

	SkipsRules bool // require is not checked, since only extracts are read

	places  map[string]diag.Pos        // see Pos
	publish map[string]metrics.Publish // by file name, where it is set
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
		publish: map[string]metrics.Publish{}, Report: report, VersionPos: t.Pos("version"), DatePos: t.Pos("date"),
		Authors: author.Read(t, "authors", problems), DOI: bareDOI(t.String("doi")), Follows: t.Setting("follows").Text,
	}
	if s.DOI != "" && !doi().MatchString(s.DOI) {
		t.Errorf("doi", "%s is not a DOI; write it like 10.1234/abcd", diag.Quote(s.DOI))
	}
	s.Date = t.Day("date")
	versioned := t.Has("version") && problems.Passes(func() { s.Version = versionOf(t, problems) })
	s.places = map[string]diag.Pos{"authors": t.Pos("authors"), "accept": t.Pos("accept"), "follows": t.Pos("follows")}
	s.Outline = paths.ReadOutline(t, problems)
	s.places["chapters"], s.places["bibliography"] = t.Pos("chapters"), t.Pos("bibliography")
	s.Accept = diag.Acceptance{IDs: t.Strings("accept"), How: "accept = [%s] at the top of report.toml"}
	for i, id := range s.Accept.IDs {
		problems.Add(t.ItemPos("accept", i), diag.CheckAcceptable(id))
	}
	t.RefuseBelow("accept", namesWarning)
	s.readGroups(t, problems)
	s.readDatasets(t, problems)
	s.readFacts(t.Table("facts"))
	s.checkAsOf(problems)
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

// namesWarning reports whether a value holds the id of a warning, as that of a net or a column called accept does not.
func namesWarning(value any) bool {
	isID := func(item any) bool {
		id, _ := item.(string)
		return diag.CheckAcceptable(id) == nil
	}
	list, _ := value.([]any)
	text, _ := value.(string)
	return slices.ContainsFunc(list, isID) || strings.Contains(text, ":") && isID(text)
}

// Pos returns the place of a setting, or zero. The key is authors, accept, follows, as_of,
// chapters, bibliography or figures.NAME. It may also be a file's path, for the setting that names the file.
func (s *Spec) Pos(key string) diag.Pos { return s.places[key] }

// checkName refuses a name for a definition, group or joined table that an expression could not use.
func checkName(t *tomlfile.Table, key, name string) {
	if !expr.IsName(name) || fold.Equal(name, "facts") {
		t.Errorf(key,
			"%s cannot be a name in expressions; use letters, digits and _, start with a letter, and avoid reserved words",
			diag.Quote(name))
	}
}

// readGroups reads definitions and groups, which share one namespace.
func (s *Spec) readGroups(top *tomlfile.Table, problems *diag.List) {
	taken := map[string]diag.Pos{}
	take := func(t *tomlfile.Table, name string) {
		if pos, clash := taken[fold.Key(name)]; clash {
			t.Errorf(name, "the name %s is already used on line %d; rename one", name, pos.Line)
		} else {
			checkName(t, name, name)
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

// Named finds a definition or group of any dataset, or returns nil.
func (s *Spec) Named(name string) *groups.Group {
	for _, d := range s.Datasets {
		all := s.GroupsOf(d)
		if at := slices.IndexFunc(all, func(g *groups.Group) bool { return fold.Equal(g.Name, name) }); at >= 0 {
			return all[at]
		}
	}
	return nil
}

// CSVFiles names the datasets' files and then the side tables, as report.toml does.
func (s *Spec) CSVFiles() (names []string) {
	var joined []string
	for _, d := range s.Datasets {
		names = append(names, d.FileNames()...)
		for _, j := range d.Joins {
			if !j.Broken {
				joined = append(joined, j.File)
			}
		}
	}
	for _, name := range slices.Concat(s.EachTables(), joined) {
		names = appendNew(names, name)
	}
	return names
}

// appendNew appends a name, unless it is empty or in the list already.
func appendNew(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// Files lists report.toml and the CSV files and shapes that it names.
func (s *Spec) Files() []string {
	files := []string{paths.SpecFile(s.Report)}
	for _, name := range slices.Concat(s.CSVFiles(), s.ShapeFiles()) {
		files = appendNew(files, paths.DataFile(s.Report, name))
	}
	return files
}

// BibliographyFile returns the path of the bibliography in the site, or "".
func (s *Spec) BibliographyFile() string {
	if s.Bibliography == "" {
		return ""
	}
	return paths.DataFile(s.Report, s.Bibliography)
}

// ShapeFiles lists the files that the maps are drawn on, each once.
func (s *Spec) ShapeFiles() (names []string) {
	for _, f := range s.Figures {
		names = appendNew(names, f.Chart.Shapes)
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
