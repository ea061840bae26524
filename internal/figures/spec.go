// Package figures turns a report.toml and its CSV files into metrics. It finds
// each figure's rows with package formula, and has package measure compute its
// cells. No other package does arithmetic on data, and all of it is exact.
//
// ReadSpec checks the file's form. Compute then compiles the expressions, reads
// the columns that they use, and measures each figure. A mistake spoils only
// the figures that depend on it, so one run reports all that it can.
package figures

import (
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/pattern"
	"github.com/imprint/imprint/internal/tomlfile"
)

// Spec is a report.toml.
type Spec struct {
	Report     string
	Version    metrics.Version
	VersionPos diag.Pos
	Date       string // YYYY-MM-DD
	DatePos    diag.Pos
	Authors    []string
	DOI        string
	License    string
	Credit     string
	Columns    map[string]string // descriptions, for the bundle's dictionary
	Errata     []Erratum
	Accept     diag.Acceptance

	places      map[string]diag.Pos // see Pos
	dataset     datasetSpec
	dialects    map[string]metrics.Dialect // of side tables
	described   []formula.ColumnUse
	facts       map[string]metrics.Fact
	definitions []*definition
	groups      []*group
	figures     []*figure
}

// A setting is a text from report.toml, such as an expression, with its place.
type setting struct {
	text string
	pos  diag.Pos
}

func settingOf(t *tomlfile.Table, key string) setting {
	if t.Has(key) {
		t.Require(key)
	}
	return setting{t.String(key), t.Pos(key)}
}

type definition struct {
	name string
	setting
}

var doi = pattern.Lazy(`^10\.[0-9]{4,9}/\S+$`)

// ReadSpec reads a report's report.toml. The result is nil only if the file or
// its version cannot be read at all.
func ReadSpec(fsys fs.FS, report string, problems *diag.List) *Spec {
	t := tomlfile.Read(fsys, layout.SpecFile(report), problems)
	if t == nil {
		return nil
	}
	t.Require("version", "date", "authors")
	s := &Spec{
		Report: report, VersionPos: t.Pos("version"), DatePos: t.Pos("date"), Authors: t.Strings("authors"),
		DOI: strings.TrimPrefix(t.String("doi"), "https://doi.org/"), Columns: map[string]string{},
	}
	if s.DOI != "" && !doi().MatchString(s.DOI) {
		t.Errorf("doi", "%s is not a DOI; write it like 10.1234/abcd", diag.Quote(s.DOI))
	}
	s.Date = dateOf(t.Value("date"))
	if s.Date == "" && t.Has("date") {
		t.Errorf("date", "date is not a day; write it like 2026-11-09")
	}
	versioned := t.Has("version") && problems.Passes(func() { s.Version = versionOf(t, problems) })
	s.places = map[string]diag.Pos{"authors": t.Pos("authors"), "accept": t.Pos("accept")}
	s.readAccept(t, problems)
	s.readDataset(t, problems)
	s.readFacts(t.Table("facts"))
	s.readNamed(t, problems)
	s.readFigures(t.Table("figures"), problems)
	s.readErrata(t.Tables("errata"), problems)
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

// Pos returns the place of authors, accept, license or credit, of a figure as
// figures.NAME, or of the setting that names a CSV file, by the file's path.
// It is zero for anything else.
func (s *Spec) Pos(key string) diag.Pos { return s.places[key] }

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

// dateOf reads a day, with or without quotes, or returns "".
func dateOf(value any) string {
	switch value := value.(type) {
	case toml.LocalDate:
		return value.String()
	case string:
		if _, err := time.Parse(time.DateOnly, value); err == nil {
			return value
		}
	}
	return ""
}

// numberOf writes a TOML number as a decimal, or returns "". TOML's floats
// keep 15 digits, so one that needs more may already have been altered.
func numberOf(value any) string {
	switch value := value.(type) {
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
		if short == value && !math.IsInf(value, 0) {
			return strconv.FormatFloat(value+0, 'f', -1, 64)
		}
	}
	return ""
}

func (s *Spec) readFacts(t *tomlfile.Table) {
	s.facts = map[string]metrics.Fact{}
	names := fold.Set{}
	for _, name := range t.Keys() {
		value := t.Value(name)
		if other, taken := names.Spelling(name); taken {
			t.Errorf(name, "%s differs from the fact %s only by case; rename one", name, other)
		}
		names.Add(name)
		if text, ok := value.(string); ok {
			s.facts[name] = metrics.Fact{Type: "text", Value: text}
		} else if date := dateOf(value); date != "" {
			s.facts[name] = metrics.Fact{Type: "date", Value: date}
		} else if number := numberOf(value); number != "" {
			s.facts[name] = metrics.Fact{Type: "number", Value: number}
		} else {
			t.Errorf(name, "the fact %s cannot be recorded; write a number of at most 15 digits, a day such as 2026-11-09, or a text", name)
		}
	}
}

// readNamed reads definitions and groups, which share one namespace.
func (s *Spec) readNamed(top *tomlfile.Table, problems *diag.List) {
	taken := map[string]diag.Pos{}
	claim := func(t *tomlfile.Table, name string) {
		if pos, clash := taken[fold.Key(name)]; clash {
			t.Errorf(name, "the name %s is already used on line %d; rename one", name, pos.Line)
		} else if !formula.IsName(name) || fold.Equal(name, "facts") {
			t.Errorf(name, "%s cannot be a name in expressions; use letters, digits and _, start with a letter, and avoid reserved words", diag.Quote(name))
		}
		taken[fold.Key(name)] = t.Pos(name)
	}
	define, groups := top.Table("define"), top.Table("groups")
	for _, name := range define.Keys() {
		claim(define, name)
		s.definitions = append(s.definitions, &definition{name, settingOf(define, name)})
	}
	for _, name := range groups.Keys() {
		claim(groups, name)
		g := &group{name: name, pos: groups.Pos(name)}
		g.broken = !problems.Passes(func() { g.read(groups.Table(name)) })
		s.groups = append(s.groups, g)
		s.places[layout.DataFile(s.Report, g.Each)] = g.positions["each"]
	}
	s.dialects = map[string]metrics.Dialect{}
	tables := top.Table("tables")
	for _, name := range tables.Keys() {
		if !slices.Contains(s.sideTables(), name) {
			problems.Add(tables.Pos(name), diag.Unknown("side table", name, s.sideTables()))
		}
		t := tables.Table(name)
		s.dialects[name] = readDialect(t)
		t.Done()
	}
}

func (s *Spec) sideTables() []string {
	names := map[string]bool{}
	for _, g := range s.groups {
		if g.Form == "each" && !g.broken {
			names[g.Each] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// Files lists report.toml and the CSV files that it names.
func (s *Spec) Files() []string {
	files := []string{layout.SpecFile(s.Report)}
	for _, name := range append([]string{s.dataset.Name}, s.sideTables()...) {
		if file := layout.DataFile(s.Report, name); name != "" && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	return files
}
