package changes

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/picture"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/bibliography"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// A Reader returns one of a version's sources by its path in the site, or nil if it has none.
type Reader func(name string) ([]byte, error)

// WorkingCopyReader reads a site's working copy.
func WorkingCopyReader(fsys fs.FS) Reader {
	return func(name string) ([]byte, error) {
		if !source.Exists(fsys, name) {
			return nil, nil
		}
		return source.Bytes(fsys, name)
	}
}

// ReleaseReader reads a release.
func ReleaseReader(fsys fs.FS, r *release.Release) Reader {
	return func(name string) ([]byte, error) { return r.Source(fsys, name) }
}

// A Rewording is a passage that was reworded, added or removed. The side that lacks it is empty.
type Rewording struct {
	Language string         `json:"language"`
	Section  string         `json:"section"`
	Kind     passage.Kind   `json:"kind"`
	Status   metrics.Status `json:"status"`
	Old      string         `json:"old"`
	New      string         `json:"new"`
}

var lineEnds = strings.NewReplacer("\n", "↵")

// Summary writes the change on one line, for a terminal.
func (r Rewording) Summary() string {
	place := slices.Compact([]string{string(r.Kind), r.Section}) // a title or summary is a section of its own
	start := fmt.Sprintf("%s %s (%s): ", r.Status, strings.Join(place, " "), r.Language)
	if r.Status == metrics.Changed {
		return start + lineEnds.Replace(passage.Marked(r.Old, r.New))
	}
	return start + lineEnds.Replace(r.Old+r.New)
}

// OfWords compares the prose and labels of two versions in one language. A reference is compared as it is written, so
// a new value is no change of words. It finds nothing if a file cannot be read, or ctx ends.
func OfWords(ctx context.Context, older, newer Reader, from, to *metrics.Metrics, lang string,
	problems *diag.List) []Rewording {
	return interruptibly(ctx, problems, func(own *diag.List) []Rewording {
		old, now := read(older, from, lang, own).words(older, lang), read(newer, to, lang, own).words(newer, lang)
		if own.Failed() {
			return nil
		}
		return rewordings(old, now, lang)
	})
}

func rewordings(old, now []passage.Passage, lang string) (all []Rewording) {
	for _, pair := range passage.Compare(old, now) {
		if !pair.Changed {
			continue
		}
		r := Rewording{Language: lang, Status: metrics.Added}
		if pair.Old != passage.None {
			p := old[pair.Old]
			r.Section, r.Kind, r.Old, r.Status = p.Section, p.Kind, p.String(), metrics.Removed
		}
		if pair.New != passage.None {
			p := now[pair.New]
			r.Section, r.Kind, r.New = p.Section, p.Kind, p.String()
		}
		if pair.Old != passage.None && pair.New != passage.None {
			r.Status = metrics.Changed
		}
		all = append(all, r)
	}
	return all
}

// words lists the passages that readers of a language see.
func (w *wording) words(reader Reader, lang string) (all []passage.Passage) {
	var units []passage.Passage
	shown := slices.Clone(w.passages)
	for _, e := range w.labels {
		switch {
		case e.Path[0] == "units":
			units = append(units, labels.Passages(e)...)
		case e.Path[0] != "errata" || !metrics.IsForOthers(w.metrics.Errata, e.Path[len(e.Path)-1], lang):
			shown = append(shown, passageIn{prose.ParseInline(e.Text(), e.Pos).Label(e.Key), w.labelsFile})
		}
	}
	sources := w.sources(reader, shown)
	for _, p := range shown {
		p.Links = slices.Clone(p.Links)
		for _, name := range p.Pictures {
			p.Links = append(p.Links, pictureVersion(reader, path.Dir(p.file), name))
		}
		for _, key := range p.Cited { // a key can come to mean another work
			if work := sources.Identity(key); work != "" {
				p.Links = append(p.Links, work)
			}
		}
		if p.Kind == passage.Label || p.Kind != prose.Exhibit && p.String() != "" {
			all = append(all, p.Passage.Passage)
		}
	}
	return slices.Concat(all, units, sources.Passages())
}

// sources reads the entries of the bibliography that some passages cite. Rendering reports a file that cannot be read.
func (w *wording) sources(reader Reader, passages []passageIn) *bibliography.List {
	var list *bibliography.List
	if name := paths.DataFile(w.metrics.Report, w.outline.Bibliography); w.outline.Bibliography != "" {
		var cited []string
		for _, p := range passages {
			cited = append(cited, p.Cited...)
		}
		stored, _ := reader(name)
		list, _ = bibliography.Read(name, stored, cited)
	}
	return cmp.Or(list, new(bibliography.List))
}

// pictureVersion names a picture by its content as it is published, since it can say as much as words.
func pictureVersion(reader Reader, folder, name string) string {
	data, _ := reader(path.Join(folder, name)) // rendering reports a picture that cannot be read
	data, _ = picture.Strip(data)
	return "picture " + release.Sum(data)[:8]
}

// CheckWords asks for an erratum in each language whose words have changed since its last release. Any entry for the
// language will do, since each leads its readers to the comparison.
func (r Revision) CheckWords(problems *diag.List) {
	var changed []Rewording
	var languages []string
	for _, lang := range r.Languages {
		old := r.History.BeforeIn(r.Spec.Version, lang)
		explains := func(e spec.Erratum) bool { return e.Version.Compare(old.Version) > 0 && e.IsFor(lang) }
		if old == nil || slices.ContainsFunc(r.Spec.Errata, explains) {
			continue
		}
		if found := r.Rewordings(old, lang); found != nil {
			changed, languages = append(changed, found...), append(languages, lang)
		}
	}
	if changed == nil {
		return
	}
	e, labelsFile := r.newErratum(), r.sourceLabels()
	if !slices.Contains(languages, r.SourceLang) {
		e.Languages, labelsFile = languages, "the labels of each of its languages"
	}
	remedy := "add"
	if r.Frozen {
		remedy = "raise version, add"
	}
	problems.Flag(diag.NoErratum.Of(), diag.Pos{File: paths.SpecFile(r.Spec.Report)},
		"no erratum says that the words have changed:\n%s  Undo the changes, or %s this entry to report.toml and explain it under [errata] in %s. As it stands it is an editorial note; add text = true if the old words were wrong:\n\n%s",
		listed(changed, r.Spec.Report), remedy, labelsFile, asTOML(e))
}
