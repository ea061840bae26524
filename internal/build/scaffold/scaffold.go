// Package scaffold makes the files of a new site, for imprint init. Starter gives an example on a made-up survey,
// which freezes as it is. Propose gives a first report on the user's own CSV file, which freezes once its author,
// publisher, licence and source are filled in. Both fill the templates under files/, and NewSite.Write stores the
// result. Start reading at Propose: it reads the file, makes a topic of each suitable column, and names the topics.
package scaffold

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/translate"
)

// A NewSite is the files of a new site, not yet written.
type NewSite struct {
	Report       string
	Files        outdir.Files
	Placeholders []string // the settings in report.toml that the user must fill in
}

// settings are what every new site's templates are given.
type settings struct {
	Date      string
	Languages string // the items of a TOML list
	Publisher string
	Publish   metrics.Publish
	Ignored   []string // lines for .gitignore
}

// Starter returns the example site, dated today. Its data file is published whole, unless publish says otherwise.
func Starter(today time.Time, publish metrics.Publish) (*NewSite, error) {
	const dir = "files/starter"
	templates := map[string]string{}
	fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			templates[strings.TrimPrefix(name, dir+"/")] = name
		}
		return err
	})
	publish = cmp.Or(publish, metrics.WholeFile)
	example := settings{today.Format(time.DateOnly), `"en", "zh"`, "Example Institute", publish, nil}
	rendered, err := render(templates, example)
	if err != nil {
		return nil, err
	}
	recordTranslation(rendered)
	return &NewSite{Report: "commute", Files: rendered, Placeholders: []string{"authors"}}, nil
}

// recordTranslation adds the records of the starter's translation, so that it becomes stale when its source is
// rewritten.
func recordTranslation(site outdir.Files) {
	fsys, problems := fstest.MapFS{}, new(diag.List) // a test holds the starter free of problems
	for name, file := range site {
		fsys[name] = &fstest.MapFile{Data: file.Data}
	}
	for _, d := range translate.Documents(fsys, "en", "zh", problems) {
		if record, _ := d.Accept(fsys, problems); record != nil {
			site[d.Record] = outdir.File{Data: record}
		}
	}
}

// Write puts the site into a folder, which may exist and hold other files. It
// writes all of the site or, if a file is in the way or anything fails, none.
func (s *NewSite) Write(ctx context.Context, dir string) error {
	var obstacles []error
	for _, name := range s.Files.Names() {
		obstacles = append(obstacles, checkVacant(filepath.Join(dir, name)))
	}
	if err := errors.Join(obstacles...); err != nil {
		return err
	}
	var made creations
	for _, name := range s.Files.Names() {
		path := filepath.Join(dir, name)
		if err := errors.Join(made.file(path, s.Files[name]), ctx.Err()); err != nil {
			for _, path := range slices.Backward(made) {
				os.Remove(path)
			}
			return diag.At(diag.Pos{File: path}, "cannot be written (%v); name a folder that you can write to", err)
		}
	}
	return nil
}

// checkVacant returns an error if something is at a path, or a file is where one of the path's folders should be.
func checkVacant(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return diag.At(diag.Pos{File: path},
			"already exists, and init never overwrites; move it away, or name another folder")
	}
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return diag.At(diag.Pos{File: dir},
				"is a file where a folder is needed; move it away, or name another folder")
		}
	}
	return nil
}

// creations lists the files and folders that were made, oldest first.
type creations []string

func (c *creations) folder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return err
	}
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c *creations) file(path string, file outdir.File) error {
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	from, err := file.Reader()
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
