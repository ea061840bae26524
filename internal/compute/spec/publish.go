package spec

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file reads publish, and refuses the settings that would show rows of a file that is withheld.

func (d *Dataset) readPublish(file string, t *tomlfile.Table) {
	if choice := t.Choice("publish", metrics.PublishChoices...); choice != "" {
		d.publish[file] = metrics.Publish(choice)
	}
}

// PublishOf returns the setting publish for one of CSVFiles, or "". A side table without one follows the dataset.
func (d *Dataset) PublishOf(file string) metrics.Publish {
	return cmp.Or(d.publish[file], d.publish[d.Name])
}

// HasPublish reports whether the author has said how much of the dataset is published.
func (s *Spec) HasPublish() bool { return s.Dataset.publish[s.Dataset.Name] != "" }

// Withholds reports whether some CSV file is not published whole.
func (s *Spec) Withholds() bool {
	withheld := func(name string) bool { return s.Dataset.PublishOf(name) != metrics.WholeFile }
	return slices.ContainsFunc(s.CSVFiles(), withheld)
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

func (s *Spec) checkPublish(problems *diag.List) {
	d := s.Dataset
	withheld := func(file string) bool { return d.PublishOf(file) == metrics.FiguresOnly }
	refuse := func(what string, pos diag.Pos, columns []string) {
		files := []string{d.Name}
		for _, column := range columns {
			if j, _ := d.Lender(column); j != nil {
				files = append(files, j.File)
			}
		}
		if at := slices.IndexFunc(files, withheld); at >= 0 {
			problems.Errorf(pos,
				`%s shows single rows, and publish = "figures" withholds those of %s; remove %[1]s, or choose publish = "used"`,
				what, files[at])
		}
	}
	if len(d.Browse) > 0 {
		refuse("browse", s.Pos("browse"), d.Browse)
	}
	for _, g := range s.Groups {
		if g.Keys == metrics.DatasetRows {
			refuse("top", g.Pos, slices.AppendSeq(slices.Clone(g.Attributes), maps.Values(g.Links)))
		}
		if g.Each == d.Name && g.Each != "" && d.PublishOf(d.Name).Withholds() {
			problems.Errorf(g.Pos,
				"each would name every row of the dataset, which is not published whole; list the members in a file of their own")
		} else if g.Each != "" && withheld(g.Each) {
			problems.Errorf(g.Pos,
				`each makes a member of every row of %s, and publish = "figures" withholds those; if they may be public, add publish = "file" or "used" under [tables.%[1]q]`,
				g.Each)
		}
	}
	for _, j := range d.Joins {
		if d.PublishOf(j.File) == metrics.UsedPart && withheld(d.Name) {
			problems.Errorf(j.Pos,
				`an extract of %s would show which keys the withheld rows have; give it publish = "file" or "figures"`,
				j.File)
		}
	}
}
