package metrics

import (
	"cmp"
	"maps"
	"slices"
)

// This file tells a report's datasets apart.

// MainDataset is the name of the dataset that [dataset] describes.
const MainDataset = "dataset"

// A Source is a dataset with the settings that hold for it alone.
type Source struct {
	Name    string           `json:"-"`
	Dataset *Dataset         `json:"dataset"`
	Columns Readings         `json:"columns,omitempty"`
	Joins   map[string]*Join `json:"joins,omitempty"` // by file name
}

// Section is where report.toml has a dataset's settings: dataset, or datasets.NAME.
func Section(dataset string) Address {
	if dataset == MainDataset {
		return Address{MainDataset}
	}
	return Address{"datasets", dataset}
}

// Source finds a dataset by its name, where "" means the main one. An unknown name gives an empty dataset.
func (m *Metrics) Source(name string) *Source {
	if name == "" || name == MainDataset {
		return &Source{MainDataset, &m.Dataset, m.Columns, m.Joins}
	}
	return cmp.Or(m.Datasets[name], &Source{Name: name, Dataset: new(Dataset)})
}

// Sources lists the main dataset, and then the others by name.
func (m *Metrics) Sources() []*Source {
	all := []*Source{m.Source(MainDataset)}
	for _, name := range slices.Sorted(maps.Keys(m.Datasets)) {
		all = append(all, m.Datasets[name])
	}
	return all
}

// SourcesOf lists the datasets that a figure draws on, directly or not.
func (m *Metrics) SourcesOf(f *Figure) []*Source {
	return slices.DeleteFunc(m.Sources(), func(s *Source) bool {
		return f.Datasets != nil && !slices.Contains(f.Datasets, s.Name)
	})
}

// SourceOfGroup returns the dataset of the first figure that depends on a group or definition.
func (m *Metrics) SourceOfGroup(name string) *Source {
	for _, figure := range m.Order {
		if f := m.Figures[figure]; f != nil && f.Rows != NoRows && slices.Contains(f.Uses, name) {
			return m.Source(f.Definition.Dataset)
		}
	}
	return m.Source(MainDataset)
}

// FileOfRows names the file whose rows are the members of a group that ShowsRows, or the first of a stack.
func (m *Metrics) FileOfRows(group string) string {
	return cmp.Or(append([]string{m.Groups[group].Each}, m.SourceOfGroup(group).Dataset.FileNames()...)...)
}

// SurveyOf returns the survey of the first of a figure's datasets that has one, or nil.
func (m *Metrics) SurveyOf(f *Figure) (survey *Survey) {
	for _, s := range m.SourcesOf(f) {
		survey = cmp.Or(survey, s.Dataset.Survey)
	}
	return survey
}

// DefinedNames lists the names of the shared definitions, and of those that a dataset has for itself.
func (m *Metrics) DefinedNames() []string {
	names := slices.Collect(maps.Keys(m.Define))
	for _, s := range m.Sources() {
		names = slices.AppendSeq(names, maps.Keys(s.Dataset.Define))
	}
	return names
}
