// Package source reads the files that an author writes, as bytes or as text.
// All reading goes through an fs.FS rooted at the site or bundle, so no path or
// link reaches outside it. Start with Text and Bytes.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxText is the largest Markdown, TOML, template or image file, in bytes.
const maxText = 4 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Open opens a regular file.
func Open(fsys fs.FS, name string) (fs.File, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	if !info.Mode().IsRegular() {
		return nil, diag.At(diag.Pos{File: name}, "this is not a regular file; put the file itself here")
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	return file, nil
}

// Unreadable words an error from the file system.
func Unreadable(name string, err error) error {
	pos := diag.Pos{File: name}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return diag.At(pos, "the file does not exist; create it, or correct its name")
	}
	return diag.At(pos,
		"cannot be read (%v); it must be a readable file inside the site, not a link that leaves it", err)
}

// Exists reports whether anything, readable or not, has the name.
func Exists(fsys fs.FS, name string) bool {
	_, err := fs.Stat(fsys, name)
	return !errors.Is(err, fs.ErrNotExist)
}

// CheckFolder returns an error for a folder that exists and cannot be listed,
// such as a link that leaves the site. It would otherwise pass for an empty one.
func CheckFolder(fsys fs.FS, dir string) error {
	if _, err := fs.ReadDir(fsys, dir); err != nil && Exists(fsys, dir) {
		return Unreadable(dir, err)
	}
	return nil
}

// Bytes reads a file of at most maxText bytes.
func Bytes(fsys fs.FS, name string) ([]byte, error) {
	return BytesUpTo(fsys, name, maxText, "shorten it")
}

// BytesUpTo reads a file of at most limit bytes. The error for a larger file ends with the remedy.
func BytesUpTo(fsys fs.FS, name string, limit int, remedy string) ([]byte, error) {
	file, err := Open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, Unreadable(name, err)
	}
	if len(data) > limit {
		return nil, diag.At(diag.Pos{File: name}, "the file is larger than the limit of %d MiB; %s", limit>>20, remedy)
	}
	return data, nil
}

// Text reads a file as Decode does.
func Text(fsys fs.FS, name string) ([]byte, error) {
	data, err := Bytes(fsys, name)
	if err != nil {
		return nil, err
	}
	return Decode(name, data)
}

// Decode turns a file that is in UTF-8, or in what its BOM says, into UTF-8
// with LF line ends.
func Decode(name string, stored []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), stored)
	if err != nil {
		return nil, Unreadable(name, err)
	}
	data = []byte(lineEnds.Replace(string(data)))
	// The decoder also writes U+FFFD for bytes that it cannot read.
	if i := bytes.IndexRune(data, '\ufffd'); i >= 0 {
		pos := diag.Pos{File: name, Line: LineAt(data, i)}
		isUTF16 := bytes.HasPrefix(stored, []byte("\xff\xfe")) || bytes.HasPrefix(stored, []byte("\xfe\xff"))
		if !isUTF16 && !utf8.Valid(stored) {
			return nil, diag.At(pos, "the text is not valid UTF-8; save the file as UTF-8")
		}
		return nil, diag.At(pos,
			"the line holds U+FFFD (\ufffd), the mark of a character that an earlier conversion lost; retype the character or, in Markdown, write &#xFFFD; for the mark itself",
		)
	}
	if i := bytes.IndexFunc(data, IsControl); i >= 0 {
		return nil, diag.At(diag.Pos{File: name, Line: LineAt(data, i)},
			"the text holds the control character U+%04X; delete it, or save the file as UTF-8", data[i])
	}
	return data, nil
}

// IsControl reports whether r is a control character that no text may hold.
func IsControl(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0x7f }

// LineAt returns the line of a byte offset.
func LineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

// LineEnds returns the offset of each LF, for finding the lines of many offsets.
func LineEnds(text []byte) (offsets []int) {
	for offset, c := range text {
		if c == '\n' {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// ChangedMeanwhile is the error for a file that was edited between two readings of one job.
func ChangedMeanwhile(name string) error {
	return diag.At(diag.Pos{File: name}, "the file changed while Imprint was working; run the command again")
}

// IsLocal reports whether name is a relative path that stays in its folder on
// every system.
func IsLocal(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, "\\:\n\r\t") &&
		!strings.ContainsFunc(name, IsControl)
}
