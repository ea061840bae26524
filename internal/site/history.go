package site

import (
	"io/fs"
	"path"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/labels"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/measure"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/quote"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/source"
)

// A history is what a working copy knows of the versions before it. A site has
// them in its releases. A bundle has history/<report>/v1.0.json, which is that
// version's metrics.json, or v1.0.removed, which holds only its date,
// and history/<report>/labels/v1.0/<lang>.json for the versions that errata compare.
type history struct {
	editions quote.History
	errata   []metrics.Erratum // as the last of them released them
	files    output.Files      // for the next bundle
}

func (s *Site) history(r *report) history {
	h := history{editions: quote.History{}, files: output.Files{}}
	dir := layout.HistoryDir + "/" + r.name + "/"
	s.readable(path.Clean(dir))
	bundled, _ := fs.Glob(s.fsys, dir+"v*")
	for _, name := range bundled {
		version, err := metrics.ParseVersion(strings.TrimSuffix(path.Base(name), path.Ext(name))[1:])
		if s.Problems.Add(diag.Pos{File: name}, err) || version.Compare(r.spec.Version) >= 0 || r.shelf.Find(version) != nil {
			continue
		}
		data, err := fs.ReadFile(s.fsys, name)
		edition := quote.Edition{Date: strings.TrimSpace(string(data))}
		if err == nil && path.Ext(name) != ".removed" {
			edition.Metrics, err = metrics.Parse(data, measure.Describe)
			if err == nil {
				edition.Date = edition.Metrics.Date
			}
		}
		if !s.Problems.Add(diag.Pos{File: name}, err) {
			h.editions[version], h.files[name] = edition, output.File{Data: data}
		}
	}
	if last := h.editions.Before(r.spec.Version); last != nil {
		h.errata = last.Errata
	}
	for _, earlier := range r.shelf.Releases {
		if earlier.Version.Compare(r.spec.Version) >= 0 {
			break
		}
		edition, data := s.edition(earlier)
		name := dir + earlier.Version.Folder() + ".json"
		if edition.Metrics == nil {
			name, data = dir+earlier.Version.Folder()+".removed", []byte(earlier.Date+"\n")
		}
		h.editions[earlier.Version], h.files[name], h.errata = edition, output.File{Data: data}, earlier.Errata
	}
	return h
}

// earlierLabels reads a language's labels in the earlier versions that the errata compare.
func (s *Site) earlierLabels(r *report, h history, lang string) map[metrics.Version]*labels.Labels {
	found := map[metrics.Version]*labels.Labels{}
	for _, e := range r.spec.Errata {
		for _, m := range []*metrics.Metrics{h.editions.Before(e.Version), h.editions[e.Version].Metrics} {
			if m == nil || found[m.Version] != nil {
				continue
			}
			bundled := path.Join(layout.HistoryDir, r.name, "labels", m.Version.Folder(), lang+".json")
			name := bundled
			if released := r.shelf.Find(m.Version); released != nil {
				name = path.Join(released.Dir(), lang, labels.File)
			}
			if !source.Exists(s.fsys, name) {
				continue // that version lacks the language
			}
			data, err := fs.ReadFile(s.fsys, name)
			if err == nil {
				found[m.Version], err = labels.Parse(data)
			}
			s.Problems.Add(diag.Pos{File: name}, err)
			h.files[bundled] = output.File{Data: data}
		}
	}
	return found
}

// edition reads a release for quoting, and returns its metrics.json too.
func (s *Site) edition(r *release.Release) (quote.Edition, []byte) {
	edition := quote.Edition{Date: r.Date, Withdrawn: r.Withdrawn, Languages: r.Languages()}
	if r.Removed {
		return edition, nil
	}
	m, data, err := r.ReadMetrics(s.fsys)
	s.Problems.Add(diag.Pos{}, err)
	edition.Metrics = m
	return edition, data
}
