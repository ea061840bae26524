package release

import (
	"context"
	"io/fs"
	"os"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
)

// Verify checks that each release holds the files of its manifests, unchanged,
// and no others. What a removal that was cut short left behind is only a
// warning, so that a build can still take the release out of the public site.
func (s *Shelf) Verify(ctx context.Context, root *os.Root, hash Hasher, problems *diag.List) {
	problems.Parallel(len(s.Releases), func(i int, own *diag.List) { s.verify(ctx, root, s.Releases[i], hash, own) })
}

func (s *Shelf) verify(ctx context.Context, root *os.Root, r *Release, hash Hasher, problems *diag.List) {
	fsys, dir, folder := root.FS(), r.Dir(), r.Version.Folder()
	if r.Withdrawn {
		mark := dir + markSuffix
		if text, err := fs.ReadFile(fsys, mark); err != nil {
			problems.Add(diag.Pos{}, unreadable(mark, err))
		} else if string(text) != markText {
			problems.Add(diag.Pos{}, changed(fsys, mark, Sum([]byte(markText))))
		}
	}
	seen := make(map[string]bool, len(r.Files))
	source.Walk(root, dir, func(path string, entry fs.DirEntry, opener fs.FS, err error) error {
		if err != nil {
			problems.Add(diag.Pos{}, source.Unreadable(path, err))
			return nil
		}
		name, pos := path[len(dir)+1:], diag.Pos{File: path}
		frozen, listed := r.Files[name]
		switch ignored := slices.Contains(s.pending, folder+"/"+name) || !listed && paths.IsLitter(entry.Name()); {
		case ignored && entry.IsDir():
			return fs.SkipDir
		case ignored || entry.IsDir() || r.manifests[name] != "":
		case !listed && r.incomplete: // it may be in the manifest that cannot be read
		case !listed:
			problems.Add(pos, unlisted(path))
		case r.Removed:
			problems.Flag(diag.UnfinishedRemoval.Of(), pos, "version %s was removed, but this file is still here; run imprint withdraw with --remove again", r.Version)
		case !entry.Type().IsRegular():
			seen[name] = true
			problems.Errorf(pos, "this frozen file was replaced by a link; %s", restore)
		default:
			seen[name] = true
			sum, err := hash(ctx, opener, path)
			if err == nil && sum != frozen {
				err = changed(fsys, path, frozen)
			}
			problems.Add(pos, err)
		}
		return ctx.Err()
	})
	for name := range r.Files {
		if !seen[name] && !r.Removed {
			problems.Add(diag.Pos{}, unreadable(dir+"/"+name, fs.ErrNotExist))
		}
	}
}
