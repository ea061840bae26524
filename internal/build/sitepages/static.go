package sitepages

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/publish"
)

// AddStatic copies the static/ folder into a site that has all its other files. A static file may not take the place
// of another file, nor lie in a report's folders, which are kept free for future and removed versions too.
func (s *Input) AddStatic(site outdir.Files) {
	fsys, problems := s.Files.FS, s.Problems
	if !source.Exists(fsys, paths.StaticDir) {
		return
	}
	taken := places{}
	for name := range site {
		taken.add(name)
	}
	fs.WalkDir(fsys, paths.StaticDir, func(file string, entry fs.DirEntry, err error) error {
		name, pos := strings.TrimPrefix(file, paths.StaticDir+"/"), diag.Pos{File: file}
		isBuilt := err == nil && entry.IsDir() && source.Exists(fsys, file+"/"+outdir.ListFile) // by build --out
		switch ignored := isBuilt || !publish.IsStaticName(path.Base(file)); {
		case err != nil:
			problems.Add(pos, source.Unreadable(file, err))
		case ignored && entry.IsDir():
			return fs.SkipDir
		case ignored || entry.IsDir():
		case !source.IsLocal(name):
			problems.Errorf(pos,
				`this name holds \, : or a control character, and could not be published; rename the file`)
		case taken.clash(name) != "":
			problems.Errorf(pos,
				"this file would take the place of /%s, which the site already has; rename or remove it",
				taken.clash(name))
		case slices.ContainsFunc(s.Reports, func(r *Report) bool { return isInFolderOf(r.Report, name) }):
			problems.Errorf(pos,
				"this file would lie among the versions of a report, where only freeze puts files; move it to another folder")
		default:
			site[name], err = publish.Static(fsys, file)
			problems.Add(pos, err)
			taken.add(name)
		}
		return nil
	})
}

// places maps the folded paths of a site's files and folders to their spellings. A folder ends in a slash.
// Folding ignores case, as Windows and macOS do.
type places map[string]string

func (p places) add(name string) {
	p[fold.Key(name)] = name
	for dir := path.Dir(name); dir != "." && p[fold.Key(dir+"/")] == ""; dir = path.Dir(dir) {
		p[fold.Key(dir+"/")] = dir + "/"
	}
}

// clash returns the file or folder that a new file could not lie beside, or "".
func (p places) clash(name string) string {
	other := p[fold.Key(name+"/")]
	for ; other == "" && name != "."; name = path.Dir(name) {
		other = p[fold.Key(name)]
	}
	return other
}

// isInFolderOf reports whether a path lies among a report's pages in any language, its downloads or its style sheets.
func isInFolderOf(report, name string) bool {
	lang, _, _ := strings.Cut(name, "/")
	dirs := []string{urls.Report(lang, report), urls.Shelf(report), urls.StatusDir + report + "/"}
	return slices.ContainsFunc(dirs, func(dir string) bool { return strings.HasPrefix(fold.Key(name), fold.Key(dir)) })
}
