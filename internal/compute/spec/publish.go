package spec

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file reads publish and min_count, and refuses the settings that would show rows of a file that is withheld.

// DefaultMinCount is the usual threshold of statistics offices.
const DefaultMinCount = 5

func (s *Spec) readPublish(t *tomlfile.Table, files ...string) {
	choice := metrics.Publish(t.Choice("publish", metrics.PublishChoices...))
	for _, file := range files {
		if earlier := s.publish[file]; choice != "" && choice != earlier && (earlier != "" || s.isOthers(t, file)) {
			t.Errorf("publish", "how much of %s is published is set with its dataset, or above; remove publish here",
				file)
		} else if choice != "" {
			s.publish[file] = choice
		}
	}
}

// isOthers reports whether a file belongs to a dataset whose settings are not in a table.
func (s *Spec) isOthers(t *tomlfile.Table, file string) bool {
	d := s.DatasetOf(file)
	return d != nil && d.table != t
}

func (d *Dataset) readMinCount(t *tomlfile.Table) {
	withheld := t.Value("publish") == string(metrics.FiguresOnly)
	d.MinCount = int64(t.Int("min_count"))
	switch {
	case d.MinCount < 0 || d.MinCount > MaxWeight:
		t.Errorf("min_count",
			"min_count is out of range; write a number of people, such as 5, or 0 to show every count")
	case d.MinCount > 0 && !withheld:
		t.Errorf("min_count",
			`min_count hides nothing from those who can count the rows; choose publish = "figures" or, to leave out unreliable cells, write min_base`)
	case withheld && !t.Has("min_count"):
		d.MinCount = DefaultMinCount
	}
}

// PublishOf returns the setting publish for one of CSVFiles, or "". A side table without one follows the dataset that
// joins it, the most private of several, or else the main one.
func (s *Spec) PublishOf(file string) metrics.Publish {
	if s.publish[file] != "" || s.DatasetOf(file) != nil {
		return s.publish[file]
	}
	var choices []metrics.Publish
	for _, d := range s.Datasets {
		if slices.ContainsFunc(d.Joins, func(j *Join) bool { return j.File == file }) {
			choices = append(choices, s.PublishOfRows(d))
		}
	}
	for _, choice := range []metrics.Publish{"", metrics.FiguresOnly, metrics.UsedPart, metrics.WholeFile} {
		if slices.Contains(choices, choice) {
			return choice
		}
	}
	return s.PublishOfRows(s.Main())
}

// PublishOfRows returns the setting publish of a dataset, or "".
func (s *Spec) PublishOfRows(d *Dataset) metrics.Publish {
	if names := d.FileNames(); names != nil {
		return s.publish[names[0]]
	}
	return ""
}

// HasPublish reports whether the author has said how much of each dataset is published.
func (s *Spec) HasPublish() bool {
	return !slices.ContainsFunc(s.Datasets, func(d *Dataset) bool { return s.PublishOfRows(d) == "" })
}

// Withholds reports whether some CSV file is not published whole.
func (s *Spec) Withholds() bool {
	return slices.ContainsFunc(s.CSVFiles(), func(name string) bool { return s.PublishOf(name) != metrics.WholeFile })
}

// HidesCounts reports whether some dataset has a min_count.
func (s *Spec) HidesCounts() bool {
	return slices.ContainsFunc(s.Datasets, func(d *Dataset) bool { return d.MinCount > 0 })
}

// ShapeProperties lists the properties that the maps read from a file of shapes, by its path in the site.
func (s *Spec) ShapeProperties(file string) (properties []string) {
	for _, f := range s.Figures {
		if f.Chart.Shapes != "" && paths.DataFile(s.Report, f.Chart.Shapes) == file {
			properties = append(properties, f.Chart.Match)
		}
	}
	return properties
}

// CheckShowsRows refuses a setting, such as browse, that shows some columns of single rows, if a file withholds them.
func (s *Spec) CheckShowsRows(d *Dataset, setting string, columns []string) error {
	files := slices.Clone(d.FileNames())
	for _, column := range columns {
		if j, _ := d.Lender(column); j != nil {
			files = append(files, j.File)
		}
	}
	for _, file := range files {
		if s.PublishOf(file) == metrics.FiguresOnly {
			return fmt.Errorf(
				`%s shows single rows, and publish = "figures" withholds those of %s; remove %[1]s, or choose publish = "used"`,
				setting, file)
		}
	}
	return nil
}

func (s *Spec) checkPublish(problems *diag.List) {
	for _, g := range s.Groups {
		if s.DatasetOf(g.Each) != nil && s.PublishOf(g.Each).Withholds() {
			problems.Errorf(g.Pos,
				"each would name every row of the dataset, which is not published whole; list the members in a file of their own")
		} else if g.Each != "" && s.PublishOf(g.Each) == metrics.FiguresOnly {
			problems.Errorf(g.Pos,
				`each makes a member of every row of %s, and publish = "figures" withholds those; if they may be public, add publish = "file" or "used" under [tables.%[1]q]`,
				g.Each)
		}
	}
	for _, d := range s.Datasets {
		if len(d.Browse) > 0 && d != s.Browsed() {
			problems.Errorf(d.Pos("browse"), "a version has one page of rows, and %s has browse; remove one",
				s.Browsed().Section())
		} else if len(d.Browse) > 0 {
			problems.Add(d.Pos("browse"), s.CheckShowsRows(d, "browse", d.Browse))
		}
		for _, j := range d.Joins {
			switch choice := s.PublishOf(j.File); {
			case s.DatasetOf(j.File) != nil && choice.Withholds():
				problems.Errorf(j.Pos,
					"%s is a dataset that is not published whole, so it cannot be joined; put the columns to join in a file of their own",
					j.File)
			case choice == metrics.UsedPart && s.PublishOfRows(d) == metrics.FiguresOnly:
				problems.Errorf(j.Pos,
					`an extract of %s would show which keys the withheld rows have; give it publish = "file" or "figures"`,
					j.File)
			}
		}
	}
}

// Browsed returns the dataset that has browse, or else the main one.
func (s *Spec) Browsed() *Dataset {
	return s.Datasets[max(0, slices.IndexFunc(s.Datasets, func(d *Dataset) bool { return len(d.Browse) > 0 }))]
}
