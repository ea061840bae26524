package release

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
)

// Verify checks that each release holds the files of its manifests, unchanged, and no others. A file left by an
// interrupted removal is only a warning, so that a build can still take the release out of the public site.
func (s *Shelf) Verify(ctx context.Context, root *os.Root, hash Hasher, problems *diag.List) {
	problems.Parallel(len(s.Releases), func(i int, own *diag.List) { s.verify(ctx, root, s.Releases[i], hash, own) })
}

func (s *Shelf) verify(ctx context.Context, root *os.Root, r *Release, hash Hasher, problems *diag.List) {
	fsys, dir := root.FS(), r.Dir()
	if r.Withdrawn {
		mark := dir + markSuffix
		if text, err := fs.ReadFile(fsys, mark); err != nil {
			problems.Add(diag.Pos{}, unreadable(mark, err))
		} else if string(text) != markText {
			problems.Add(diag.Pos{}, changed(fsys, mark, Sum([]byte(markText))))
		}
	}
	seen, frozenName := map[string]bool{}, r.frozenNames()
	source.Walk(root, dir, func(path string, entry fs.DirEntry, opener fs.FS, err error) error {
		if err != nil {
			problems.Add(diag.Pos{}, source.Unreadable(path, err))
			return nil
		}
		name, pos := frozenName(path[len(dir)+1:]), diag.Pos{File: path}
		frozen, listed := r.Files[name]
		ignored := slices.Contains(s.pending, path[len(s.dir):]) || !listed && paths.IsLitter(entry.Name())
		switch {
		case ignored && entry.IsDir():
			return fs.SkipDir
		case ignored || entry.IsDir() || r.manifests[name] != "":
		case !listed && r.incomplete: // the file may be in the manifest that cannot be read
		case !listed:
			problems.Add(pos, unlisted(path))
		case r.Removed:
			problems.Flag(diag.UnfinishedRemoval.Of(), pos,
				"version %s was removed, but this file is still here; run imprint withdraw with --remove again",
				r.Version)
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

// frozenNames returns a function that gives a file on the disk the name that it has in the manifests. The two differ
// if the name's accents were composed or decomposed when the file was copied.
func (r *Release) frozenNames() func(onDisk string) string {
	byComposed := sync.OnceValue(func() map[string]string {
		names := map[string]string{}
		for _, name := range slices.Sorted(maps.Keys(r.Files)) {
			names[source.Composed(name)] = name
		}
		return names
	})
	return func(onDisk string) string {
		if r.Files[onDisk] != "" || r.manifests[onDisk] != "" {
			return onDisk
		}
		return cmp.Or(byComposed()[source.Composed(onDisk)], onDisk)
	}
}

// Sum returns the SHA-256 of data, in hexadecimal.
func Sum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// A Hasher returns the SHA-256 of a site's file. It must be safe for concurrent use.
type Hasher func(ctx context.Context, fsys fs.FS, name string) (string, error)

// Hash is the Hasher that reads the file every time.
func Hash(ctx context.Context, fsys fs.FS, name string) (string, error) {
	file, err := source.Open(fsys, name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum, err := sumOf(ctx, file)
	if err != nil {
		return "", source.Unreadable(name, err)
	}
	return sum, nil
}

// sumOf is Sum for what a reader yields.
func sumOf(ctx context.Context, r io.Reader) (string, error) {
	hash := sha256.New()
	_, err := source.Copy(hash, source.Interruptible(ctx, r))
	return hex.EncodeToString(hash.Sum(nil)), err
}
