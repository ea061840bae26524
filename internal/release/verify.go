package release

import (
	"context"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/source"
)

// Verify checks that each release holds the files of its manifests, unchanged,
// and no others. What a removal that was cut short left behind is only a
// warning, so that a build can still take the release out of the public site.
func (s *Shelf) Verify(ctx context.Context, fsys fs.FS, hash Hasher, problems *diag.List) {
	problems.Parallel(len(s.Releases), func(i int, own *diag.List) { s.verify(ctx, fsys, s.Releases[i], hash, own) })
}

func (s *Shelf) verify(ctx context.Context, fsys fs.FS, r *Release, hash Hasher, problems *diag.List) {
	if r.Withdrawn {
		mark := r.Dir() + markSuffix
		if text, err := fs.ReadFile(fsys, mark); err != nil {
			problems.Add(diag.Pos{}, unreadable(mark, err))
		} else if string(text) != markText {
			problems.Add(diag.Pos{}, changed(fsys, mark, Sum([]byte(markText))))
		}
	}
	seen := map[string]bool{}
	fs.WalkDir(fsys, r.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			problems.Add(diag.Pos{}, source.Unreadable(path, err))
			return nil
		}
		name, pos := path[min(len(r.Dir())+1, len(path)):], diag.Pos{File: path}
		frozen, listed := r.Files[name]
		switch pending := slices.Contains(s.pending, r.Version.Folder()+"/"+name); {
		case pending && entry.IsDir():
			return fs.SkipDir
		case pending || entry.IsDir() || slices.Contains(r.manifests, name):
		case !listed && r.incomplete: // it may be in the manifest that cannot be read
		case !listed:
			problems.Add(pos, unlisted(path))
		case r.Removed:
			problems.Warnf(pos, "version %s was removed, but this file is still here; run imprint withdraw with --remove again", r.Version)
		case !entry.Type().IsRegular():
			seen[name] = true
			problems.Errorf(pos, "this frozen file was replaced by a link; %s", restore)
		default:
			seen[name] = true
			if sum, err := hash(ctx, fsys, path); !problems.Add(pos, err) && sum != frozen {
				problems.Add(pos, changed(fsys, path, frozen))
			}
		}
		return ctx.Err()
	})
	for name := range r.Files {
		if !seen[name] && !r.Removed {
			problems.Add(diag.Pos{}, unreadable(r.Dir()+"/"+name, fs.ErrNotExist))
		}
	}
}
