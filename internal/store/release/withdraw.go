package release

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
)

// A mark is a file beside a withdrawn release's folder. If the log loses its last
// line, the files that the line added give that away. A withdrawal adds no other
// file, so without the mark its loss would bring the release back in silence. The
// mark never changes, so it does not hold the reason.
const (
	markSuffix = ".withdrawn"
	markText   = "This version is withdrawn. LOG says why.\n"
)

// Withdraw logs that a release is retracted on a day and, with remove, then deletes all
// but its manifests. Run again, it changes the reason or finishes the deletion.
func (s *Shelf) Withdraw(ctx context.Context, root *os.Root, r *Release, reason, day string, remove bool) error {
	e := entry{action: actionWithdraw, version: r.Version, reason: reason, day: day}
	if remove {
		e.action = actionRemove
	}
	if !r.Withdrawn || r.Reason != reason || remove && !r.Removed {
		mark := outdir.Files{}
		if !r.Withdrawn {
			mark[r.Version.Folder()+markSuffix] = outdir.File{Data: []byte(markText)}
		}
		if err := s.commit(ctx, root, mark, e); err != nil {
			return err
		}
		r.withdraw(e)
	}
	if !remove {
		return nil
	}
	entries, err := fs.ReadDir(root.FS(), r.Dir())
	for _, entry := range entries {
		if r.manifests[entry.Name()] == "" {
			err = errors.Join(err, root.RemoveAll(r.Dir()+"/"+entry.Name()))
		}
	}
	if err != nil {
		return diag.At(diag.Pos{File: r.Dir()}, "the removal is logged, but not every file could be deleted (%v); mend that and run the command again", err)
	}
	return nil
}
