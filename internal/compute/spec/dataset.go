package spec

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// MaxWeight keeps every count exact in programs that read JSON numbers as floats.
const MaxWeight = 1 << 53

// A Dataset is all that report.toml says of one table of rows: [dataset] with [columns] and [tables], or
// [datasets.NAME].
type Dataset struct {
	metrics.Dataset        // the settings that metrics.json repeats
	ID              string // its name, which is metrics.MainDataset for [dataset]
	License, Credit string
	Creator         string // may be empty
	MinBase         int64
	Unseen, Browse  []string
	Definitions     []*groups.Group    // its own
	Columns         map[string]*Column // by key in [columns]
	Joins           []*Join
	Dialects        map[string]metrics.Dialect // of side tables and stacked files, by file name
	Broken          bool                       // the files cannot be read as the report means them

	Rules                         []tomlfile.Setting // the conditions of require
	BrowseConditions              []tomlfile.Setting // the keys of browse_when
	SurveyWeight, Strata, Cluster tomlfile.Setting

	table *tomlfile.Table
}

// Pos returns the place of one of the dataset's keys or, if that is not set, of the dataset.
func (d *Dataset) Pos(key string) diag.Pos { return d.table.Pos(key) }

// Section is the heading of the dataset's settings, such as [datasets.people].
func (d *Dataset) Section() string { return "[" + metrics.Section(d.ID).String() + "]" }

// Reword fits a message to the dataset that it is about. Remedies are written for the main one, and name its tables.
func (d *Dataset) Reword(message string) string {
	if d.ID == metrics.MainDataset {
		return message
	}
	own := "[" + metrics.Section(d.ID).String()
	tables := strings.NewReplacer("[dataset]", own+"]", "[columns]", own+".columns]", "[tables.", own+".tables.")
	return fmt.Sprintf("%s (in %s)", tables.Replace(message), d.Section())
}

// Main returns the dataset that [dataset] describes.
func (s *Spec) Main() *Dataset { return s.Datasets[0] }

// DatasetOf returns the dataset whose rows are in a file, or nil.
func (s *Spec) DatasetOf(file string) *Dataset {
	for _, d := range s.Datasets {
		if slices.Contains(d.FileNames(), file) {
			return d
		}
	}
	return nil
}

// datasetNamed finds the dataset that a key of a figure names. Without the key, or after a fault, it is the main one.
func (s *Spec) datasetNamed(t *tomlfile.Table, key string) *Dataset {
	name := cmp.Or(t.Setting(key).Text, metrics.MainDataset)
	var names []string
	for _, d := range s.Datasets {
		if fold.Equal(d.ID, name) {
			return d
		}
		names = append(names, d.ID)
	}
	t.Errorf(key, "%v (a further one is described under [datasets.NAME])", diag.Unknown("dataset", name, names))
	return s.Main()
}

func (s *Spec) readDatasets(top *tomlfile.Table, problems *diag.List) {
	if top.Has("dataset") {
		s.readDataset(metrics.MainDataset, top.Table("dataset"), problems)
	} else {
		top.Require("dataset")
		s.Datasets = []*Dataset{{ID: metrics.MainDataset, Broken: true, table: top.Table("dataset")}}
	}
	further, taken := top.Table("datasets"), fold.NewSet(metrics.MainDataset)
	for _, name := range slices.Sorted(slices.Values(further.Keys())) {
		if t := further.Table(name); takeName(further, "dataset", name, false, taken) && further.IsTable(name) {
			s.readDataset(name, t, problems)
		}
	}
	for _, d := range s.Datasets { // a side table may be another dataset's file
		own := d.table
		if d == s.Main() {
			own = top
		}
		s.readTables(d, own.Table("tables"), problems)
		d.readColumns(own.Table("columns"), problems)
		d.table.Done()
	}
}

func (s *Spec) readDataset(id string, t *tomlfile.Table, problems *diag.List) {
	d := &Dataset{ID: id, table: t}
	d.Broken = !problems.Passes(func() {
		s.readFiles(d, t)
		d.Missing, d.Dialect = t.Strings("missing"), readDialect(t)
	})
	s.Datasets = append(s.Datasets, d)
	t.Require("license", "credit")
	d.License, d.Credit = t.String("license"), t.String("credit")
	d.Creator = t.String("creator")
	d.readBrowse(t)
	s.readAsOf(t)
	s.readPublish(t, d.FileNames()...)
	d.readMinCount(t)
	if t.Has("key") {
		t.Require("key")
	}
	d.Weight, d.Where, d.Unseen = t.Setting("weight").Text, t.Setting("where").Text, t.Strings("unseen")
	d.Key, d.Require = t.Strings("key"), t.Strings("require")
	if len(fold.NewSet(d.Key...)) < len(d.Key) {
		t.Errorf("key", "key lists a column twice; remove one")
	}
	for i, text := range d.Require {
		if strings.TrimSpace(text) == "" {
			problems.Errorf(t.ItemPos("require", i), "a condition of require is empty; fill it in, or remove it")
			continue
		}
		d.Rules = append(d.Rules, tomlfile.Setting{Text: text, Pos: t.ItemPos("require", i)})
	}
	d.MinBase = readMinBase(t)
	d.Broken = !problems.Passes(func() { d.readSurvey(t) }) || d.Broken
	s.readOwnDefinitions(d, t.Table("define"))
}

// readFiles reads file, which is one name or a list, and file_column.
func (s *Spec) readFiles(d *Dataset, t *tomlfile.Table) {
	t.Require("file")
	names, stems := t.FileNames("file"), fold.Set{}
	d.FileColumn = fold.Trim(t.Setting("file_column").Text)
	for i, name := range names {
		switch other := s.DatasetOf(name); {
		case other != nil:
			t.Errorf("file", "%s is already the file of %s; use that dataset, and narrow its figures with among",
				name, other.Section())
		case slices.Contains(names[:i], name):
			t.Errorf("file", "%s is listed twice, so its rows would count twice; remove one", name)
		case d.FileColumn != "" && stems.Has(dataset.Stem(name)):
			t.Errorf("file", "two files would both have %s in the column %s; rename one",
				diag.Quote(dataset.Stem(name)), diag.Quote(d.FileColumn))
		}
		stems.Add(dataset.Stem(name))
		s.places[paths.DataFile(s.Report, name)] = t.Pos("file")
	}
	if len(names) == 1 {
		d.Name = names[0]
	} else {
		d.Stack = names
	}
}

// readOwnDefinitions reads a dataset's define. Each entry hides a shared definition of its name.
func (s *Spec) readOwnDefinitions(d *Dataset, t *tomlfile.Table) {
	taken := fold.Set{}
	for _, name := range t.Keys() {
		clashes := func(g *groups.Group) bool {
			return fold.Equal(g.Name, name) && (!g.IsDefinition() || g.Name != name)
		}
		if taken.Has(name) || slices.ContainsFunc(s.Groups, clashes) {
			t.Errorf(name, "the name %s is already that of a group, or of a definition in other capitals; rename one",
				name)
		}
		checkName(t, name, name)
		taken.Add(name)
		g := groups.Define(name, t.Setting(name))
		if d.Define == nil {
			d.Define = map[string]string{}
		}
		d.Definitions, d.Define[name] = append(d.Definitions, g), g.Subject
	}
}

func (d *Dataset) readSurvey(dataset *tomlfile.Table) {
	if name, isText := dataset.Value("survey").(string); isText {
		dataset.Errorf("survey", "survey is a table; write it like survey = { weight = %q }", name)
		return
	}
	t := dataset.Table("survey")
	if !dataset.IsTable("survey") {
		return
	}
	defer t.Done()
	if !t.Has("weight") { // Setting reports one that is empty
		t.Require("weight")
	}
	d.SurveyWeight, d.Strata, d.Cluster = t.Setting("weight"), t.Setting("strata"), t.Setting("cluster")
	d.Survey = &metrics.Survey{Weight: d.SurveyWeight.Text, Strata: d.Strata.Text, Cluster: d.Cluster.Text}
	if d.Weight != "" {
		dataset.Errorf("weight",
			"weight says how many rows each row stands for, and in a survey each is one respondent; remove weight or survey")
	}
	if d.Strata.Text != "" && fold.Equal(d.Strata.Text, d.Cluster.Text) {
		t.Errorf("cluster", "strata and cluster are the same, so each stratum would have one cluster; remove one")
	}
}

func readDialect(t *tomlfile.Table) metrics.Dialect {
	d := metrics.Dialect{
		Encoding: t.String("encoding"), Delimiter: t.Choice("delimiter", dataset.Delimiters...),
		HeaderLine: t.Int("header_line"), Decimal: t.Choice("decimal", dataset.DecimalMarks...),
		Thousands: t.Choice("thousands", dataset.ThousandsMarks...),
	}
	if t.Has("header_line") && d.HeaderLine < 1 {
		t.Errorf("header_line", "lines are counted from 1; write the number of the line that holds the column names")
	}
	for _, item := range t.List("skip_lines") {
		line, _ := item.(int64)
		if line < 1 || line > math.MaxInt32 {
			t.Errorf("skip_lines", "skip_lines is not a list of lines; count them from 1, and write it like [2, 553]")
			break
		}
		if int(line) == d.HeaderLine {
			t.Errorf("skip_lines", "line %d is also header_line; remove it here", line)
		}
		d.SkipLines = append(d.SkipLines, int(line))
	}
	slices.Sort(d.SkipLines)
	d.SkipLines = slices.Compact(d.SkipLines)
	if d.Decimal != "" && d.Decimal == d.Thousands {
		t.Errorf("thousands", "thousands and decimal are the same mark; correct one")
	}
	if d.Encoding != "" && !dataset.KnownEncoding(d.Encoding) {
		t.Errorf("encoding", "%v", diag.Unknown("encoding", d.Encoding, []string{
			"utf-8", "utf-16le", "utf-16be", "gbk", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr",
			"windows-1251", "windows-1252", "windows-1256", "macintosh",
		}))
	}
	return d
}

func readMinBase(t *tomlfile.Table) int64 {
	least := int64(t.Int("min_base"))
	if least < 0 || least > MaxWeight {
		t.Errorf("min_base", "min_base is out of range; write a number of rows, such as 50, or 0 to show every cell")
	}
	return least
}

func (d *Dataset) readBrowse(t *tomlfile.Table) {
	d.Browse = t.Strings("browse")
	when := t.Table("browse_when")
	for _, name := range when.Keys() {
		when.Require(name)
		if d.BrowseWhen == nil {
			d.BrowseWhen = map[string]metrics.Restriction{}
		}
		d.BrowseWhen[name] = metrics.Restriction{Columns: when.Strings(name)}
		d.BrowseConditions = append(d.BrowseConditions, tomlfile.Setting{Text: name, Pos: when.Pos(name)})
	}
	if d.BrowseWhen != nil && d.Browse == nil {
		t.Errorf("browse_when", "browse_when is about the columns of browse; add browse, or remove browse_when")
	}
}
