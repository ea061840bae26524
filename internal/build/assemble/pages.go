package assemble

import (
	"context"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/text/bibliography"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/prose"
	"github.com/imprint/imprint/internal/text/translate"
)

// renderPages renders a page in each language that has a text. A page is nil if its text or labels cannot be read.
func (m *maker) renderPages(ctx context.Context, languages []string) {
	for _, lang := range slices.Concat([]string{m.SourceLang}, languages) {
		for _, name := range m.WordFiles(lang) {
			m.Pin(ctx, name)
		}
	}
	for _, lang := range languages {
		if lang == m.SourceLang || m.HasText(lang) {
			m.languages = append(m.languages, lang)
		} else {
			translate.Warn(translate.Report(m.Files, m.Report, m.SourceLang, lang), m.Problems)
		}
	}
	var shared page.Manuscript
	readable := m.Problems.Passes(func() { shared = m.manuscript(ctx) })
	manuscripts := slices.Repeat([]page.Manuscript{shared}, len(m.languages))
	for i, lang := range m.languages {
		manuscripts[i].EarlierLabels = m.earlierLabels(lang)
		m.pinPictures(ctx, lang)
	}
	m.pages = make([]*page.Report, len(m.languages))
	if !readable {
		return
	}
	m.InLanguages(m.languages, func(i int, r *page.Renderer) { m.pages[i] = m.renderPage(ctx, manuscripts[i], r) })
	for _, p := range m.pages {
		if p != nil {
			m.manifest.Pages = append(m.manifest.Pages, p.Listing)
		}
	}
}

func (m *maker) pinPictures(ctx context.Context, lang string) {
	for _, part := range m.parts(lang, new(diag.List)) { // renderPage reports the problems
		for _, name := range part.Document.Pictures() {
			m.Pin(ctx, name)
		}
	}
}

// manuscript gathers what is the same in every language.
func (m *maker) manuscript(ctx context.Context) page.Manuscript {
	specText, _ := source.Text(m.Files.FS, paths.SpecFile(m.Report)) // it has been read before
	shared := page.Manuscript{
		Spec: m.Spec, Metrics: m.public.Metrics, Shapes: m.public.Shapes,
		History: m.history.Releases, Library: m.library, Steps: m.history.Releases.Steps(m.public.Metrics),
		Files: m.Files, Draft: m.purpose != Release, BaseURL: m.manifest.BaseURL, Publisher: m.manifest.Publisher,
		Source: m.SourceLang, Languages: m.languages, Accepted: publish.Accepted(m.Spec, specText),
		Sources: m.readBibliography(ctx), Checks: m.public.Checks,
		Browsing: page.Browse(m.public.Browsed, m.public.Metrics),
	}
	if m.joinsRelease() {
		shared.Languages = slices.Concat(m.Frozen.Languages(), m.languages)
	}
	return shared
}

// readBibliography returns the sources that the source language cites, or nil if there is no bibliography.
func (m *maker) readBibliography(ctx context.Context) *bibliography.List {
	name := m.Spec.BibliographyFile()
	if name == "" {
		return nil
	}
	m.Pin(ctx, name)
	stored, err := publish.ReadSource(m.Files.FS, name)
	if err != nil { // %v drops the error's own position, so that the line in report.toml is named
		m.Problems.Errorf(m.Spec.Pos("bibliography"), "the bibliography %v", err)
		return nil
	}
	list, err := bibliography.Read(name, stored, m.Files.Cited(m.Report, m.SourceLang))
	m.Problems.Add(diag.Pos{File: name}, err)
	return list
}

// addBesidePages makes files of every page at once, and adds them to the folder of the page's language.
func (m *maker) addBesidePages(filesOf func(*page.Report, *diag.List) map[string][]byte) {
	made := make([]map[string][]byte, len(m.pages))
	m.InLanguages(m.languages, func(i int, r *page.Renderer) { made[i] = filesOf(m.pages[i], &r.Problems) })
	for i, lang := range m.languages {
		m.files.Add(lang+"/", made[i])
	}
}

// earlierLabels reads a language's labels in the earlier versions that the errata compare.
func (m *maker) earlierLabels(lang string) map[metrics.Version]*labels.Labels {
	found, releases := map[metrics.Version]*labels.Labels{}, m.history.Releases
	for _, e := range m.Spec.Errata {
		for _, compared := range []*metrics.Metrics{releases.Before(e.Version), releases[e.Version].Metrics} {
			if compared == nil || found[compared.Version] != nil {
				continue
			}
			data, name, err := m.history.ReadLabels(compared.Version, lang)
			if err == nil && data != nil {
				found[compared.Version], err = labels.Parse(data)
			}
			m.Problems.Add(diag.Pos{File: name}, err)
		}
	}
	return found
}

func (m *maker) earlierUnits(lang string, problems *diag.List) func(metrics.Version) localefile.Entries {
	return func(v metrics.Version) localefile.Entries { return m.history.ReadUnits(v, lang, problems) }
}

func (m *maker) renderPage(ctx context.Context, manuscript page.Manuscript, r *page.Renderer) *page.Report {
	lang, problems := r.Locale.Lang, &r.Problems
	var own, standIns localefile.Entries
	readable := problems.Passes(func() { own, standIns = m.Files.Labels(m.Report, m.SourceLang, lang, problems) })
	if !readable { // or each label would be reported as missing, above the cause
		m.parts(lang, problems)
		return nil
	}
	labels.Check(own, manuscript.Metrics, m.public.Columns, manuscript.History, m.public.Complete, problems)
	gaps, unfinished := translate.Report(m.Files, m.Report, m.SourceLang, lang), map[string]bool{}
	translate.Warn(gaps, problems)
	if m.purpose == Release && !m.public.Reproduced { // a bundle has no records, and its version was accepted
		translate.Warn(translate.Unaccepted(m.Files, m.Report, m.SourceLang, lang), problems)
	}
	translate.RemarkOnMembers(m.Files, m.Report, m.SourceLang, lang, manuscript.Metrics, problems)
	for _, gap := range gaps {
		manuscript.Gaps, unfinished[gap.Key] = append(manuscript.Gaps, gap.Pos), true
	}
	for i, label := range own {
		own[i].Unfinished = unfinished[label.Key] // so that the draft marks it
	}
	manuscript.Translators = m.Files.Translators(paths.LabelsFile(m.Report, lang), problems)
	manuscript.Variants = labels.Variants(own, standIns)
	manuscript.EarlierUnits = m.earlierUnits(lang, problems)
	manuscript.Labels, manuscript.Parts = own.Over(standIns), m.parts(lang, problems)
	if manuscript.Parts == nil {
		return nil
	}
	for i, part := range manuscript.Parts {
		manuscript.Parts[i].Skipped = m.only != nil && part.Chapter != *m.only
		if part.Document.File != paths.ChapterFile(m.Report, part.Chapter, lang) { // the source stands in
			for _, p := range part.Document.Passages() {
				manuscript.Gaps = append(manuscript.Gaps, diag.Pos{File: part.Document.File, Line: p.Line})
			}
		}
	}
	return r.Report(ctx, manuscript)
}

// parts reads the text of each of the version's pages in a language. The source language stands in for a chapter that
// a translation lacks. The result is nil if that fails.
func (m *maker) parts(lang string, problems *diag.List) (parts []page.Part) {
	for _, chapter := range m.Spec.Parts() {
		name := paths.ChapterFile(m.Report, chapter, lang)
		if chapter != paths.FrontPage && !source.Exists(m.Files.FS, name) {
			name = paths.ChapterFile(m.Report, chapter, m.SourceLang)
		}
		if chapter != paths.FrontPage && !source.Exists(m.Files.FS, name) {
			problems.Errorf(m.Spec.Pos("chapters"),
				"the chapter %s has no text; write it in %s, or take it out of this list", diag.Quote(chapter), name)
		} else if d := m.Files.Document(name, problems); d != nil {
			parts = append(parts, page.Part{Chapter: chapter, Document: d})
		}
	}
	if len(parts) <= len(m.Spec.Chapters) {
		return nil
	}
	return parts
}

// eachSentence visits the sentences of the report's text and labels in a language. It leaves out the errata of
// earlier versions, which speak of those versions.
func (m *maker) eachSentence(lang string, visit func(section string, s prose.Sentence)) {
	var passages []prose.Passage
	var reported diag.List // renderPage reports these
	for _, part := range m.parts(lang, &reported) {
		passages = append(passages, part.Document.Passages()...)
	}
	for _, e := range m.Files.Entries(paths.LabelsFile(m.Report, lang), &reported) {
		isEarlier := func(erratum spec.Erratum) bool {
			return erratum.Version != m.Spec.Version && fold.Equal(erratum.ID, e.Path[len(e.Path)-1])
		}
		if e.Path[0] != "units" && !(e.Path[0] == "errata" && slices.ContainsFunc(m.Spec.Errata, isEarlier)) {
			passages = append(passages, m.Files.Markdown(e).Label(e.Path[0]))
		}
	}
	for _, passage := range passages {
		for _, s := range passage.Sentences() {
			visit(passage.Section, s)
		}
	}
}
