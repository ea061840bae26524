package release

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/stream"
)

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
	_, err := stream.Copy(hash, stream.Interruptible(ctx, r))
	return hex.EncodeToString(hash.Sum(nil)), err
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

const onlyLineEnds = `only the line ends differ from the frozen file, as when git converts them; put "* -text" in .gitattributes and check the file out again`

// explain says why a file does not have its hash: that only line ends differ, or else otherwise.
func explain(fsys fs.FS, name, hash, otherwise string) string {
	const largest = 256 << 20
	if info, err := fs.Stat(fsys, name); err != nil || info.Size() > largest {
		return otherwise
	}
	data, _ := fs.ReadFile(fsys, name)
	lf := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	if Sum(lf) == hash || Sum(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n"))) == hash {
		return onlyLineEnds
	}
	return otherwise
}

// CheckSource reports how a source of the working copy differs from the one
// that the release was frozen from, if it does.
func (r *Release) CheckSource(ctx context.Context, fsys fs.FS, name string, hash Hasher) error {
	remedy := "restore it, or raise version in " + layout.SpecFile(r.Report) + " to start the next release"
	frozen, was := r.Sources[name]
	var message string
	switch exists := source.Exists(fsys, name); {
	case !was && !exists:
		return nil
	case !was:
		message = "version " + r.Version.String() + " was frozen without this file; delete it, or raise version in " + layout.SpecFile(r.Report)
	case !exists:
		message = "version " + r.Version.String() + " was frozen with this file, which is now missing; " + remedy
	default:
		sum, err := hash(ctx, fsys, name)
		if err != nil || sum == frozen {
			return err
		}
		message = explain(fsys, name, frozen, "this file has changed since version "+r.Version.String()+" was frozen; "+remedy)
	}
	return diag.At(diag.Pos{File: name}, "%s", message)
}
