package outdir

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"io/fs"

	"github.com/imprint/imprint/internal/base/source"
)

// Pinned is Stored for a source that had a known hash when the job read it. Reading
// it fails at its end if it has changed since.
func Pinned(fsys fs.FS, name, hash string) File {
	return File{Open: func() (io.ReadCloser, error) {
		file, err := fsys.Open(name)
		return &pinned{file, name, hash, sha256.New()}, err
	}}
}

type pinned struct {
	io.ReadCloser
	name, want string
	read       hash.Hash
}

func (p *pinned) Read(data []byte) (int, error) {
	n, err := p.ReadCloser.Read(data)
	p.read.Write(data[:n])
	if err == io.EOF && hex.EncodeToString(p.read.Sum(nil)) != p.want {
		err = source.ChangedMeanwhile(p.name)
	}
	return n, err
}
