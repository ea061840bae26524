package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
)

// Zip packs the bundle. It fails if a source is no longer what the figures and
// pages were made from, or if Verify would refuse the result unread.
func (b Bundle) Zip(ctx context.Context) ([]byte, error) {
	files, err := b.contents()
	if err != nil {
		return nil, err
	}
	p := newPacker(b.Result.Metrics.Date)
	var sums strings.Builder
	hashes := map[string]string{} // that the CSV files had when the figures were computed
	for name, file := range b.Result.Metrics.Files() {
		bundled, _ := file.Bundled()
		hashes[paths.DataFile(b.Spec.Report, name)] = bundled.SHA256
	}
	for _, name := range files.Names() {
		hash, err := p.addOrCopy(ctx, name, files[name], b.Early)
		if err != nil {
			return nil, unreadable(name, err)
		}
		if read, ok := hashes[name]; ok && read != hash {
			return nil, source.ChangedMeanwhile(name)
		}
		sums.WriteString(SumsLine(hash, name))
	}
	if _, err := p.add(ctx, paths.SumsFile, outdir.File{Data: []byte(sums.String())}); err != nil {
		return nil, err
	}
	archive, err := p.finish()
	if err == nil {
		err = checkEntries(archive.File, int64(p.data.Len()))
	}
	if err != nil {
		return nil, diag.At(diag.Pos{File: paths.SpecFile(b.Spec.Report)},
			"imprint verify would refuse this report's bundle (%v); rename the file or, if it is too large, aggregate its rows and set weight", err)
	}
	return p.data.Bytes(), nil
}

// unreadable words an error in reading a file, unless that is worded already.
func unreadable(name string, err error) error {
	if errors.As(err, new(diag.Problem)) {
		return err
	}
	return source.Unreadable(name, err)
}

// A packer writes a zip file in memory.
type packer struct {
	*zip.Writer
	data *bytes.Buffer
	day  time.Time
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

// addOrCopy is add, unless the file was packed early. The bytes are the same either way.
func (p packer) addOrCopy(ctx context.Context, name string, file outdir.File, early *Early) (string, error) {
	if packed, ok := early.file(name); ok {
		return packed.hash, p.Copy(packed.entry)
	}
	return p.add(ctx, name, file)
}

// add packs a file and returns its SHA-256.
func (p packer) add(ctx context.Context, name string, file outdir.File) (string, error) {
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
