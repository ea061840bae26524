package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/nlnwa/gowarc/v3"
	"github.com/imprint/imprint/internal/base/pattern"
)

const (
	warcMagic = "WARC/"
	gzipMagic = "\x1f\x8b"
	// wgetTrailer starts the address of each record with which wget ends a run.
	wgetTrailer = "metadata://gnu.org/software/wget/warc/"
)

// wgetPart matches the files of wget --warc-max-size, which have no trailer.
var wgetPart = pattern.Lazy(`-\d{5,}\.warc(\.gz)?$`)

var errNotWARC = errors.New(
	"this is not a WARC file; name a .warc or .warc.gz file, or a folder of <domain>/robots.txt")

// A warcReader yields whole, undamaged records, or an error. gowarc alone is
// more forgiving: it skips what it cannot read and takes a cut for the end.
type warcReader struct {
	input       *bufio.Reader
	unmarshaler gowarc.Unmarshaler
	count       int  // records read
	inWgetRun   bool // wget began a run that it has not ended
}

func newWARCReader(r io.Reader) (*warcReader, error) {
	parser := gowarc.NewUnmarshaler(gowarc.WithSkipParseBlock(), gowarc.WithUnknownRecordTypePolicy(gowarc.ErrIgnore))
	w := &warcReader{input: bufio.NewReaderSize(r, 64<<10), unmarshaler: parser}
	// Unpacking here also reads a file that was gzipped whole, of which gowarc
	// would see only the first record.
	if magic, _ := w.input.Peek(len(gzipMagic)); string(magic) == gzipMagic {
		unpacked, err := gzip.NewReader(w.input)
		if err != nil {
			return nil, w.damaged(err)
		}
		w.input = bufio.NewReaderSize(unpacked, 64<<10)
	}
	return w, nil
}

// next returns a record for the caller to close, or io.EOF after the last.
func (w *warcReader) next() (gowarc.WarcRecord, error) {
	if err := w.findRecord(); err != nil {
		return nil, err
	}
	target, err := w.peekTarget()
	if err != nil {
		return nil, w.damaged(err)
	}
	record, _, findings, err := w.unmarshaler.Unmarshal(w.input)
	if err != nil {
		return nil, w.damaged(err)
	}
	for _, finding := range findings {
		// An odd header, such as a URL that does not parse, loses no data.
		if !errors.As(finding, new(*gowarc.HeaderFieldError)) && !errors.As(finding, new(*gowarc.SyntaxError)) {
			record.Close()
			return nil, w.damaged(finding)
		}
	}
	record.WarcHeader().Set(gowarc.WarcTargetURI, target)
	if err := w.followWget(record); err != nil {
		record.Close()
		return nil, err
	}
	w.count++
	return record, nil
}

// findRecord checks that a record or a proper end comes next.
func (w *warcReader) findRecord() error {
	magic, err := w.input.Peek(len(warcMagic))
	for len(magic) > 0 && (magic[0] == '\r' || magic[0] == '\n') && (err == nil || err == io.EOF) {
		w.input.Discard(1)
		magic, err = w.input.Peek(len(warcMagic))
	}
	switch {
	case string(magic) == warcMagic:
		return nil
	case err != nil && err != io.EOF:
		return w.damaged(err)
	case w.count == 0:
		return errNotWARC
	case len(magic) > 0:
		return w.damaged(errors.New("no record starts there"))
	case w.inWgetRun:
		return w.unfinished()
	}
	return io.EOF
}

// peekTarget returns the URL of the next record. gowarc would erase it, since
// it refuses the angle brackets that WARC 1.0 prescribes and wget writes.
func (w *warcReader) peekTarget() (string, error) {
	for size := 1 << 10; ; size *= 2 {
		start, err := w.input.Peek(size)
		target := ""
		for line := range bytes.Lines(start) {
			if name, value, _ := bytes.Cut(line, []byte(":")); bytes.EqualFold(name, []byte(gowarc.WarcTargetURI)) {
				target = string(bytes.Trim(value, "<> \t\r\n"))
			} else if string(line) == "\r\n" || string(line) == "\n" {
				return target, nil
			}
		}
		if err != nil {
			return "", errors.New("its header does not end")
		}
	}
}

// followWget notices a cut between two records, which is what stopping wget
// usually leaves.
func (w *warcReader) followWget(record gowarc.WarcRecord) error {
	if strings.HasPrefix(record.WarcHeader().Get(gowarc.WarcTargetURI), wgetTrailer) {
		w.inWgetRun = false
	}
	if record.Type() != gowarc.Warcinfo {
		return nil
	}
	if w.inWgetRun {
		return w.unfinished()
	}
	block, err := record.Block().RawBytes()
	if err != nil {
		return err
	}
	info, err := io.ReadAll(io.LimitReader(block, maxHeader))
	isPart := wgetPart().MatchString(record.WarcHeader().Get(gowarc.WarcFilename))
	w.inWgetRun = bytes.Contains(info, []byte("\nwget-arguments:")) && !isPart
	return err
}

func (w *warcReader) unfinished() error {
	return fmt.Errorf("the archive is cut off after record %d, before wget finished it; collect or copy it again",
		w.count)
}

func (w *warcReader) damaged(cause error) error {
	if errors.As(cause, new(*fs.PathError)) {
		return fmt.Errorf("cannot be read (%v); check the disk, and the room in the temporary folder", cause)
	}
	return fmt.Errorf("the archive is cut off or damaged at record %d (%v); collect or copy it again", w.count+1, cause)
}
