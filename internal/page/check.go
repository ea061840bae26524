package page

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/prose"
	"github.com/imprint/imprint/internal/source"
)

func (r *Renderer) checkTitle(d *prose.Document) {
	if d.Title.IsEmpty() {
		r.Problems.Errorf(diag.Pos{File: d.File, Line: 1}, `there is no title; start the file with three lines: ---, title: "My title" and ---`)
	}
}

// checkLinks reports links that lead nowhere, since a frozen page could never be mended.
func (r *Renderer) checkLinks(fsys fs.FS, rendered prose.Rendered, ids prose.IDs) {
	for _, anchor := range rendered.Anchors {
		if !ids[anchor.ID] {
			r.Problems.Add(anchor.Pos, diag.Unknown("anchor", anchor.ID, slices.Collect(maps.Keys(ids))))
		}
	}
	for _, link := range rendered.Paths {
		if !r.mayExist(fsys, link.ID) {
			r.Problems.Warnf(link.Pos, "the site has no page at /%s; link to /LANG/guides/GUIDE/ or /LANG/research/REPORT/, or write that page", link.ID)
		}
	}
}

// mayExist judges only the pages in a language's folder. Any other path may be
// a file that the publisher puts beside the site, and a bundle has no guides.
func (r *Renderer) mayExist(fsys fs.FS, address string) bool {
	parts := strings.Split(strings.TrimSuffix(address[:strings.IndexAny(address+"#", "#?")], "/"), "/")
	switch {
	case len(parts) == 1 || !slices.Contains(r.config.Languages, parts[0]) || len(parts) == 2 && path.Ext(parts[1]) != "":
		return true
	case len(parts) > 2 && parts[1] == "guides":
		return source.Exists(fsys, layout.GuideFile(parts[2], parts[0])) || source.Exists(fsys, layout.PackageFile)
	case len(parts) > 2 && parts[1] == "research":
		return source.Exists(fsys, layout.SpecFile(parts[2])) || source.Exists(fsys, layout.ReleasesDir+"/"+parts[2])
	}
	return false
}
