package metrics

import (
	"maps"
	"slices"
)

// This file says how much of each CSV file a version holds.

// Publish is an author's choice of how much of a CSV file becomes public.
type Publish string

// The choices. Formats 1 and 2 record none, and hold every file whole.
const (
	WholeFile   Publish = "file"
	UsedPart    Publish = "used"
	FiguresOnly Publish = "figures"
)

// PublishChoices lists the choices as report.toml spells them.
var PublishChoices = []string{string(WholeFile), string(UsedPart), string(FiguresOnly)}

// Withholds reports whether the choice keeps any of the file back.
func (p Publish) Withholds() bool { return p == UsedPart || p == FiguresOnly }

// An Extract is the CSV file that a bundle holds in place of one that is published in part.
type Extract struct {
	SHA256  string  `json:"sha256"`
	Rows    int     `json:"rows"`
	Columns int     `json:"columns"`
	Dialect Dialect `json:"dialect"`

	// Intervals depend on the rows outside where too, so the dataset's extract declares these.
	Drawn    int64            `json:"drawn,omitempty"`    // all rows of the file, each as often as its weight says
	Clusters map[string]int64 `json:"clusters,omitempty"` // of a survey, in each stratum of the extract
}

// Bundled describes the file that a bundle holds under this one's name, if it holds any.
func (f File) Bundled() (File, bool) {
	if x := f.Extract; x != nil {
		return File{Publish: f.Publish, SHA256: x.SHA256, Rows: x.Rows, Columns: x.Columns, Dialect: x.Dialect}, true
	}
	return f, !f.Publish.Withholds()
}

// Files returns the records of all CSV files, by their names.
func (m *Metrics) Files() map[string]File {
	files := map[string]File{}
	for _, s := range m.Sources() {
		if s.Dataset.Stack == nil {
			files[s.Dataset.Name] = s.Dataset.File
		}
	}
	for name, file := range m.Tables {
		if _, isDataset := files[name]; !isDataset {
			files[name] = file
		}
	}
	return files
}

// RowFiles lists the datasets' files.
func (m *Metrics) RowFiles() (names []string) {
	for _, s := range m.Sources() {
		names = append(names, s.Dataset.FileNames()...)
	}
	return names
}

// FileNames lists the RowFiles, and then the side tables by name.
func (m *Metrics) FileNames() []string {
	names := m.RowFiles()
	for _, name := range slices.Sorted(maps.Keys(m.Tables)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// SetFile replaces the record of a CSV file.
func (m *Metrics) SetFile(name string, f File) {
	for _, s := range m.Sources() {
		if d := s.Dataset; d.Stack == nil && name == d.Name {
			d.File = f
		} else if slices.Contains(d.Stack, name) {
			d.Publish = f.Publish
		}
	}
	if _, isTable := m.Tables[name]; isTable {
		m.Tables[name] = f
	}
}

// FilesPublishedAs lists the names of the CSV files that have one choice, in order.
func (m *Metrics) FilesPublishedAs(choice Publish) (names []string) {
	for name, f := range m.Files() {
		if f.Publish == choice {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// WithheldFiles lists the files that are published in part, and then those that are not published at all.
func (m *Metrics) WithheldFiles() []string {
	return slices.Concat(m.FilesPublishedAs(UsedPart), m.FilesPublishedAs(FiguresOnly))
}

// Withholds reports whether any CSV file is not published whole.
func (m *Metrics) Withholds() bool { return len(m.WithheldFiles()) > 0 }

// MinCount returns the highest min_count of the datasets, or 0.
func (m *Metrics) MinCount() (most int64) {
	for _, s := range m.Sources() {
		most = max(most, s.Dataset.MinCount)
	}
	return most
}

// Uses reports whether some figure depends on a definition or group.
func (m *Metrics) Uses(name string) bool {
	for _, f := range m.Figures {
		if f != nil && slices.Contains(f.Uses, name) {
			return true
		}
	}
	return false
}

// ForgetUnusedGroups leaves only the settings of the groups that no figure uses. Their members and
// days come from rows, which need not be public.
func (m *Metrics) ForgetUnusedGroups() {
	for name, g := range m.Groups {
		if m.Uses(name) {
			continue
		}
		g.Whole, g.Days = false, nil
		if g.Keys != ListedNames {
			g.Members = nil
		}
	}
}
