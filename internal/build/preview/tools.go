package preview

import (
	"context"
	"html/template"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/translate"
)

// This file makes the author's own pages: what the text can quote, report.toml, and what translations lack. Each is
// made from the sources when it is asked for, so it is there while the site cannot be built, too.

// toolPath matches what follows ownPath: the tool, and perhaps a report.
var toolPath = pattern.Lazy(`^(figures|source|translations)/(?:([\w-]+)/)?$`)

func (s *server) hasTool(path string) bool {
	match := toolPath().FindStringSubmatch(path)
	return match != nil && (match[1] != "source" || s.local) // comments in report.toml are never published
}

func (s *server) answerTool(now showing, path string, w http.ResponseWriter, r *http.Request) error {
	match, v := toolPath().FindStringSubmatch(path), s.view(now, "")
	site := openSite(s.dir, &s.memory, new(diag.List)) // the build has reported the problems
	if site == nil {
		return send(w, http.StatusInternalServerError, "failed.html", v, nil)
	}
	defer site.Close()
	reports := site.Reports()
	if slices.Contains(reports, match[2]) {
		v.Report = match[2]
	}
	switch {
	case match[1] == "translations":
		v.Tool = translationsOf(r.Context(), site)
	case v.Report == "" && len(reports) > 0:
		http.Redirect(w, r, ownPath+match[1]+"/"+reports[0]+"/", http.StatusFound)
		return nil
	case match[1] == "source":
		v.Tool = numberedLines(site.SpecText(v.Report))
	default:
		v.Tool = s.figuresOf(r.Context(), site, v.Report, r.URL.Query().Get("only"))
	}
	return send(w, http.StatusOK, match[1]+".html", v, nil)
}

// mostCells is how many of each figure's cells are listed beside other figures.
const mostCells = 200

// figures is what figures.html is given.
type figures struct {
	jobs.Catalogue
	Dir     string
	Reports []string
}

// figuresOf lists what a report can quote or, if only is not empty, all of the figure with that id.
func (s *server) figuresOf(ctx context.Context, site *jobs.Site, report, only string) figures {
	f, most := figures{Reports: site.Reports()}, mostCells
	if only != "" {
		most = math.MaxInt
	}
	if report != "" {
		f.Catalogue = site.Catalogue(ctx, report, most)
	}
	f.Dir = locale.Direction(f.Lang)
	f.Quotables = slices.DeleteFunc(f.Quotables, func(q exhibit.Quotable) bool { return only != "" && q.ID != only })
	if !s.local || only != "" { // the bibliography may be a whole private library
		f.Sources = nil
	}
	return f
}

// A line is one of a file's.
type line struct {
	Number int
	Text   string
}

func numberedLines(text []byte) (lines []line) {
	for text := range strings.Lines(string(text)) {
		lines = append(lines, line{len(lines) + 1, strings.TrimRight(text, "\r\n")})
	}
	return lines
}

// A translation is the work that remains in one language.
type translation struct {
	translate.LanguageStatus
	Name     string
	IsSource bool
}

func translationsOf(ctx context.Context, site *jobs.Site) (all []translation) {
	for i, status := range site.TranslationStatus(ctx, nil) {
		status.Documents = slices.DeleteFunc(status.Documents, translate.Status.Done)
		all = append(all, translation{status, locale.Name(status.Language), i == 0})
	}
	return all
}

// markChanges writes a source's new text, with the words that have left and joined it.
func markChanges(old, now string) template.HTML {
	var parts []rich.Text
	end := 0
	for _, edit := range passage.Edits(old, now) {
		parts = append(parts, rich.Plain(now[end:edit.New.Start]))
		if left := old[edit.Old.Start:edit.Old.End]; left != "" {
			parts = append(parts, rich.Plain(left).In("del"))
		}
		if joined := now[edit.New.Start:edit.New.End]; joined != "" {
			parts = append(parts, rich.Plain(joined).In("ins"))
		}
		end = edit.New.End
	}
	return rich.Join(append(parts, rich.Plain(now[end:]))...).HTML
}
