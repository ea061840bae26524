package release

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"

	"github.com/imprint/imprint/internal/base/source"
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
	_, err := source.Copy(hash, source.Interruptible(ctx, r))
	return hex.EncodeToString(hash.Sum(nil)), err
}
