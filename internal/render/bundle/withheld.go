package bundle

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/store/release"
)

// This file serves the check of a bundle that lacks some of its data.

// withHeld returns the bundle's files together with those that it lacks. It holds these, and the files behind extracts, to their salted hashes.
func (v Verifier) withHeld(ctx context.Context, archive fs.FS, verified *Verified, problems *diag.List) fs.FS {
	if v.Held == nil {
		return archive
	} else if !verified.Withholds() {
		problems.Errorf(diag.Pos{}, "the bundle withholds no file; leave out --data")
	}
	folder := paths.DataFile(verified.Report, "")
	var paths []string
	for _, name := range verified.FilesPublishedAs(metrics.FiguresOnly) {
		paths = append(paths, folder+name)
	}
	for _, name := range verified.WithheldFiles() {
		if !source.Exists(v.Held, name) {
			problems.Errorf(diag.Pos{}, "the folder that --data names has no %s; name the one that holds it", name)
			continue
		}
		plain, hashErr := release.Hash(ctx, v.Held, name)
		secret, saltErr := publish.ReadSalt(v.Held, name)
		switch published := verified.Files()[name].Salted; {
		case problems.Add(diag.Pos{}, errors.Join(hashErr, saltErr)):
		case secret == nil || published == "":
			verified.Trusted = append(verified.Trusted, fmt.Sprintf("that %s is the very file that the report was made from, since %s is not beside it", name, publish.SaltFile(name)))
		case publish.SaltedHash(secret, plain) != published:
			problems.Errorf(diag.Pos{}, "%s is not the file that the report was made from, or %s is not its secret; ask the publisher for both", name, publish.SaltFile(name))
		}
	}
	return source.Overlay(archive, inFolder{folder, v.Held}, paths)
}

// inFolder is some files as if they lay in a folder, whose name ends in a slash.
type inFolder struct {
	folder string
	files  fs.FS
}

func (f inFolder) Open(name string) (fs.File, error) {
	return f.files.Open(strings.TrimPrefix(name, f.folder))
}

// takenOnTrust lists what an extract cannot show, as the bundle's script does.
func takenOnTrust(m *metrics.Metrics) (things []string) {
	extracts := m.FilesPublishedAs(metrics.UsedPart)
	for _, name := range extracts {
		things = append(things, fmt.Sprintf("that the extract is what the figures use of %s, and the size of that file", name))
	}
	add := func(applies bool, thing string) {
		if applies {
			things = append(things, thing)
		}
	}
	d := m.Dataset
	add(d.Extract != nil && d.Where != "", `how many rows "where" excluded`)
	add(d.Extract != nil && d.Survey != nil, "how many clusters each stratum has")
	add(extracts != nil && d.Require != nil, `that every row meets "require"`)
	add(d.Extract != nil && d.Key != nil, `that "key" tells all rows apart`)
	ordered := map[string]bool{}
	for _, f := range m.Figures {
		for group := range f.MemberOrder {
			ordered[group] = true
		}
	}
	for _, group := range slices.Sorted(maps.Keys(ordered)) {
		things = append(things, "the order of the members of "+group)
	}
	return things
}
