package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/stream"
)

// Zip packs the bundle. It fails if a source is no longer what the figures and
// pages were made from, or if Verify would refuse the result unread.
func (b Bundle) Zip(ctx context.Context) ([]byte, error) {
	files, err := b.contents()
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	p := newPacker(&packed, b.Result.Metrics.Date)
	var sums strings.Builder
	for _, name := range files.Names() {
		hash, err := p.add(ctx, name, files[name])
		if err != nil {
			return nil, source.Unreadable(name, err)
		}
		if read, ok := b.Sources[name]; ok && read != hash {
			return nil, source.ChangedMeanwhile(name)
		}
		sums.WriteString(SumsLine(hash, name))
	}
	if _, err := p.add(ctx, SumsFile, output.File{Data: []byte(sums.String())}); err != nil {
		return nil, err
	}
	if err := p.Close(); err != nil {
		return nil, err
	}
	size := int64(packed.Len())
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), size)
	if err == nil {
		err = checkEntries(archive.File, size)
	}
	if err != nil {
		return nil, diag.At(diag.Pos{File: layout.SpecFile(b.Spec.Report)},
			"imprint verify would refuse this report's bundle (%v); rename the file or, if it is too large, aggregate its rows and set weight", err)
	}
	return packed.Bytes(), nil
}

type packer struct {
	*zip.Writer
	day    time.Time
	buffer []byte
}

// newPacker dates every entry to the report's day, so that no clock is read.
func newPacker(w io.Writer, date string) packer {
	p := packer{Writer: zip.NewWriter(w), buffer: make([]byte, 128<<10)}
	p.day, _ = time.Parse(time.DateOnly, min(max(date, "1980-01-02"), "2099-12-31")) // what a zip file can hold
	compressor, _ := flate.NewWriter(nil, 5)                                         // a valid level
	p.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	return p
}

// add packs a file and returns its SHA-256.
func (p packer) add(ctx context.Context, name string, file output.File) (string, error) {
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
	_, err = io.CopyBuffer(io.MultiWriter(entry, hash), stream.Interruptible(ctx, content), p.buffer)
	return hex.EncodeToString(hash.Sum(nil)), err
}
