package spec

import (
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// MaxWeight keeps every count exact in programs that read JSON numbers as floats.
const MaxWeight = 1 << 53

// A Dataset is all that report.toml says of one file of rows: [dataset], [columns] and [tables].
type Dataset struct {
	metrics.Dataset // the settings that metrics.json repeats
	License, Credit string
	Creator         string // may be empty
	MinBase         int64
	Unseen, Browse  []string
	Columns         map[string]*Column // by key in [columns]
	Joins           []*Join
	Dialects        map[string]metrics.Dialect // of side tables, by file name
	Broken          bool                       // the file cannot be read as the report means it

	KeyPos, WeightPos, WherePos, BrowsePos diag.Pos
	Rules                                  []tomlfile.Setting // the conditions of require
	SurveyWeight, Strata, Cluster          tomlfile.Setting

	publish map[string]metrics.Publish // by file name, where it is set
}

func (s *Spec) readDataset(top *tomlfile.Table, problems *diag.List) {
	t, d := top.Table("dataset"), &Dataset{publish: map[string]metrics.Publish{}}
	s.Dataset = d
	if !top.Has("dataset") {
		top.Require("dataset")
		d.Broken = true
		return
	}
	d.Broken = !problems.Passes(func() {
		t.Require("file")
		d.Name, d.Missing, d.Dialect = t.FileName("file"), t.Strings("missing"), readDialect(t)
	})
	t.Require("license", "credit")
	d.License, d.Credit = t.String("license"), t.String("credit")
	s.places[paths.DataFile(s.Report, d.Name)] = t.Pos("file")
	d.Creator, d.Browse, s.AsOf = t.String("creator"), t.Strings("browse"), readAsOf(t)
	d.readPublish(d.Name, t)
	for _, key := range []string{"license", "credit", "publish", "browse", "as_of"} {
		s.places[key] = t.Pos(key)
	}
	if t.Value("accept") != nil {
		t.Errorf("accept",
			"accept stands in [dataset], where it has no meaning; move it to the top of the file, above every [table]")
	}
	if t.Has("key") {
		t.Require("key")
	}
	d.KeyPos, d.WeightPos, d.WherePos, d.BrowsePos = t.Pos("key"), t.Pos("weight"), t.Pos("where"), t.Pos("browse")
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
	t.Done()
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
