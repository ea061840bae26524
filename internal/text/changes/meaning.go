package changes

import (
	"context"
	"io/fs"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/interrupt"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/prose"
)

// A wording is one version's text and labels in one language.
type wording struct {
	metrics    *metrics.Metrics
	labels     localefile.Entries
	byPath     map[string]localefile.Entry
	outline    paths.Outline
	passages   []passageIn // of the text
	sentences  []sentence  // of the text, and of the labels that hold references
	labelsFile string
}

// A passageIn is a passage with its file. In a chapter, its Section starts with the chapter's folder.
type passageIn struct {
	prose.Passage
	file string
}

// A sentence knows its passage, and its references are disambiguated.
type sentence struct {
	prose.Sentence
	passage int
	section string
}

// OfMeaning finds where a version's words make a number say something else than in an earlier release: a passage that
// quotes other cells, a cell or a claim's mark that is no longer shown, a label that moved, or a unit that was
// reworded. It compares the language lang or, if the release lacks that, the release's source language. It finds
// nothing if a file cannot be read, or ctx ends.
func OfMeaning(ctx context.Context, fsys fs.FS, old *release.Release, from, to *metrics.Metrics, newer Reader,
	lang string, problems *diag.List) []metrics.Change {
	page, _ := old.Page(lang)
	return interruptibly(ctx, problems, func(own *diag.List) []metrics.Change {
		before, after := read(ReleaseReader(fsys, old), from, page.Language, own), read(newer, to, page.Language, own)
		if own.Failed() {
			return nil
		}
		return compare(before, after)
	})
}

// interruptibly runs a comparison, which takes seconds for a long text. If ctx ends first, that is the problem.
func interruptibly[T any](ctx context.Context, problems *diag.List, compare func(own *diag.List) []T) []T {
	own := new(diag.List)
	found, err := interrupt.Await(ctx, func() ([]T, error) { return compare(own), nil })
	if !problems.Add(diag.Pos{}, err) {
		problems.Merge(own)
	}
	return found
}

func compare(before, after *wording) []metrics.Change {
	c := comparison{before, after}
	return slices.Concat(
		c.requoted(), c.dropped(), c.uncited(), c.movedLabels(), c.relabelledUnits(), c.rewordedUnits())
}

func read(reader Reader, m *metrics.Metrics, lang string, problems *diag.List) *wording {
	specText, err := reader(paths.SpecFile(m.Report))
	problems.Add(diag.Pos{}, err)
	w := &wording{metrics: m, outline: paths.OutlineIn(specText), labelsFile: paths.LabelsFile(m.Report, lang)}
	for _, chapter := range w.outline.Parts() {
		w.readPart(reader, chapter, lang, problems)
	}
	data, err := reader(w.labelsFile)
	problems.Add(diag.Pos{}, err)
	w.labels = localefile.Parse(w.labelsFile, data, problems)
	w.byPath = w.labels.Index()
	passages := slices.Clone(w.passages)
	for _, e := range w.labels {
		if e.Path[0] != "units" && strings.Contains(e.Text(), "{{") {
			passages = append(passages, passageIn{prose.ParseInline(e.Text(), e.Pos).Label(e.Path.Key()), w.labelsFile})
		}
	}
	isUnit := func(name string) bool { _, ok := w.byPath[metrics.Address{"units", name}.Key()]; return ok }
	for i, passage := range passages {
		for _, s := range passage.Sentences() {
			for j, ref := range s.Refs {
				s.Refs[j] = ref.Disambiguated(m, isUnit)
			}
			w.sentences = append(w.sentences, sentence{s, i, passage.Section})
		}
	}
	return w
}

func (w *wording) readPart(reader Reader, chapter, lang string, problems *diag.List) {
	name := paths.ChapterFile(w.metrics.Report, chapter, lang)
	text, err := reader(name)
	if err == nil {
		text, err = source.Decode(name, text)
	}
	problems.Add(diag.Pos{}, err)
	for _, p := range prose.Parse(name, text, problems).Passages() {
		p.Section = urls.Chapter(chapter) + p.Section
		w.passages = append(w.passages, passageIn{p, name})
	}
}

type comparison struct{ before, after *wording }

func change(status metrics.Status, pos diag.Pos, old, now string) metrics.Change {
	return metrics.Change{
		Subject: metrics.OfText, Name: pos.String(), Status: status, Old: fold.Spaces(old), New: fold.Spaces(now),
	}
}
