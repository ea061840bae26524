package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"sync"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/python"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// A packer writes a zip file in memory.
type packer struct {
	*zip.Writer
	data          *bytes.Buffer
	day           time.Time
	precompressed map[string]packedFile
}

// newPacker dates every entry to the report's day, so that no clock is read.
func newPacker(date string) packer {
	data := new(bytes.Buffer)
	p := packer{Writer: zip.NewWriter(data), data: data}
	p.day, _ = time.Parse(time.DateOnly, min(max(date, "1980-01-02"), "2099-12-31")) // what a zip file can hold
	compressor, _ := flate.NewWriter(nil, 5)                                         // a valid level
	p.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	return p
}

// finish ends the zip file, and opens it for reading.
func (p packer) finish() (*zip.Reader, error) {
	if err := p.Close(); err != nil {
		return nil, err
	}
	return zip.NewReader(bytes.NewReader(p.data.Bytes()), int64(p.data.Len()))
}

// add packs a file and returns its SHA-256. A precompressed file is only copied, which gives the same bytes.
func (p packer) add(ctx context.Context, name string, file outdir.File) (string, error) {
	if packed, ok := p.precompressed[name]; ok {
		return packed.hash, p.Copy(packed.entry)
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: p.day}
	header.SetMode(0o644)
	entry, err := p.CreateHeader(header)
	if err != nil {
		return "", err
	}
	content, err := file.Reader()
	if err != nil {
		return "", err
	}
	defer content.Close()
	hash := sha256.New()
	_, err = source.Copy(io.MultiWriter(entry, hash), source.Interruptible(ctx, content))
	return hex.EncodeToString(hash.Sum(nil)), err
}

// Precompressed waits for Precompress to finish, and returns the files by name. It returns none if anything failed;
// Zip then meets the failure itself.
type Precompressed func() map[string]packedFile

type packedFile struct {
	entry *zip.File
	hash  string
}

// Precompress starts to compress the files that need no figure and no page: the CSV files that are published whole,
// and the script. They take most of Zip's time, so this runs while the figures are computed. Cancel ctx to stop it.
func Precompress(ctx context.Context, site fs.FS, spec *spec.Spec) Precompressed {
	files := outdir.Files{}
	files.Add("", python.Files())
	for _, file := range spec.CSVFiles() {
		if name := paths.DataFile(spec.Report, file); spec.PublishOf(file) == metrics.WholeFile {
			files[name] = outdir.File{Open: func() (io.ReadCloser, error) { return source.Open(site, name) }}
		}
	}
	pack := sync.OnceValue(func() map[string]packedFile { return packAll(ctx, files, spec.Date) })
	go pack()
	return pack
}

// packAll packs files into a zip file of their own, from which they can be copied as they are.
func packAll(ctx context.Context, files outdir.Files, date string) map[string]packedFile {
	p, hashes := newPacker(date), map[string]string{}
	for name, file := range files {
		hash, err := p.add(ctx, name, file)
		if err != nil {
			return nil
		}
		hashes[name] = hash
	}
	archive, err := p.finish()
	if err != nil {
		return nil
	}
	packed := map[string]packedFile{}
	for _, entry := range archive.File {
		packed[entry.Name] = packedFile{entry, hashes[entry.Name]}
	}
	return packed
}
