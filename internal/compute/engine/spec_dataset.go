package engine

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

type datasetSpec struct {
	metrics.Dataset
	keyPos         diag.Pos
	weight, where  setting
	require        []setting
	survey         surveySpec
	minBase        int64
	unseen, browse []string
	broken         bool // the file cannot be read as the report means it
}

func (s *Spec) readDataset(top *tomlfile.Table, problems *diag.List) {
	t, d := top.Table("dataset"), &s.dataset
	if !top.Has("dataset") {
		top.Require("dataset")
		d.broken = true
		return
	}
	d.broken = !problems.Passes(func() {
		t.Require("file")
		d.Name, d.Missing, d.Dialect = fileName(t, "file"), t.Strings("missing"), readDialect(t)
	})
	t.Require("license", "credit")
	s.License, s.Credit = t.String("license"), t.String("credit")
	s.places["license"], s.places["credit"], s.places[paths.DataFile(s.Report, d.Name)] = t.Pos("license"), t.Pos("credit"), t.Pos("file")
	s.Creator, d.browse, s.AsOf = t.String("creator"), t.Strings("browse"), readAsOf(t)
	s.readPublish(d.Name, t)
	s.places["publish"], s.places["browse"], s.places["as_of"] = t.Pos("publish"), t.Pos("browse"), t.Pos("as_of")
	if t.Value("accept") != nil {
		t.Errorf("accept", "accept stands in [dataset], where it has no meaning; move it to the top of the file, above every [table]")
	}
	if t.Has("key") {
		t.Require("key")
	}
	d.keyPos, d.weight, d.where, d.unseen = t.Pos("key"), settingOf(t, "weight"), settingOf(t, "where"), t.Strings("unseen")
	d.Key, d.Weight, d.Where, d.Require = t.Strings("key"), d.weight.text, d.where.text, t.Strings("require")
	if len(fold.NewSet(d.Key...)) < len(d.Key) {
		t.Errorf("key", "key lists a column twice; remove one")
	}
	for i, text := range d.Require {
		if strings.TrimSpace(text) == "" {
			problems.Errorf(t.ItemPos("require", i), "a condition of require is empty; fill it in, or remove it")
			continue
		}
		d.require = append(d.require, setting{text, t.ItemPos("require", i)})
	}
	d.minBase = readMinBase(t)
	d.broken = !problems.Passes(func() { d.readSurvey(t) }) || d.broken
	t.Done()
}

func readDialect(t *tomlfile.Table) metrics.Dialect {
	d := metrics.Dialect{
		Encoding: t.String("encoding"), Delimiter: t.Choice("delimiter", dataset.Delimiters...), HeaderLine: t.Int("header_line"),
		Decimal: t.Choice("decimal", dataset.DecimalMarks...), Thousands: t.Choice("thousands", dataset.ThousandsMarks...),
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
			"utf-8", "utf-16le", "utf-16be", "gbk", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr", "windows-1251", "windows-1252", "windows-1256", "macintosh",
		}))
	}
	return d
}
