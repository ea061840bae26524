package dataset

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// notCSV maps the first bytes of files that get mistaken for CSV to the remedy.
var notCSV = map[string]string{
	"PK\x03\x04": "" +
		"this is a workbook (.xlsx, .ods) or a zip archive, not CSV; run imprint import on an .xlsx file, or else save the sheet as CSV UTF-8, and name the result in file",
	"\xd0\xcf\x11\xe0": "" +
		"this is an Excel workbook (.xls), not CSV; save the sheet as CSV UTF-8 and name that in file",
	"\x1f\x8b":                            "this is gzip data, not CSV; unpack it and name the result in file",
	"PAR1\x15":                            importRemedy("a Parquet", "parquet"),
	"$FL2@(#)":                            importRemedy("an SPSS", "sav"),
	"$FL3@(#)":                            importRemedy("an SPSS", "zsav"),
	"<stata_dta>":                         importRemedy("a Stata", "dta"),
	"q\x02\x01\x00":                       importRemedy("a Stata", "dta"), // the formats 113 to 115
	"r\x02\x01\x00":                       importRemedy("a Stata", "dta"),
	"s\x02\x01\x00":                       importRemedy("a Stata", "dta"),
	"version https://git-lfs.github.com/": "this is a Git LFS pointer, not the data; run git lfs pull",
}

func importRemedy(kind, ending string) string {
	return fmt.Sprintf(
		"this is %s file, not CSV; under a name that ends in .%s, run imprint import on it, and name the result in file",
		kind, ending)
}

// The bundle records the encoding by name, so a BOM is looked up here rather
// than left to a decoder that would not tell.
var boms = map[string]string{"\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"}

// KnownEncoding reports whether a report may name an encoding. Three of WHATWG's encodings are left out, since the
// bundle's script could not read them as WHATWG prescribes.
func KnownEncoding(label string) bool {
	codec, err := htmlindex.Get(label)
	name, _ := htmlindex.Name(codec)
	return err == nil && !slices.Contains([]string{"iso-2022-jp", "replacement", "x-user-defined"}, name)
}

// decode returns the file as UTF-8 without a BOM, and its encoding's name.
func decode(file io.Reader, encoding string) (io.Reader, string, error) {
	raw := bufio.NewReaderSize(file, 64<<10)
	start, _ := raw.Peek(raw.Size()) // a read error returns on the next read
	for magic, remedy := range notCSV {
		if bytes.HasPrefix(start, []byte(magic)) {
			return nil, "", errors.New(remedy)
		}
	}
	for bom, name := range boms {
		if bytes.HasPrefix(start, []byte(bom)) {
			raw.Discard(len(bom))
			encoding = name
		}
	}
	codec, err := htmlindex.Get(cmp.Or(encoding, "utf-8"))
	if err != nil {
		return nil, "", err
	}
	name, err := htmlindex.Name(codec)
	if name == "utf-8" {
		return raw, name, err // checkText validates it, on all cores
	}
	// Most legacy encodings accept UTF-8 and garble it without an error.
	lines := start[:bytes.LastIndexAny(start, "\r\n")+1]
	if !strings.HasPrefix(name, "utf-16") && utf8.Valid(lines) && utf8.RuneCount(lines) < len(lines) {
		return nil, "", fmt.Errorf("the text is UTF-8, not %s; remove encoding", name)
	}
	return codec.NewDecoder().Reader(raw), name, err
}

// checkText returns an error for bytes that are not text in the encoding, and
// the number of lines before them.
func checkText(data []byte, encoding string) (lines int, err error) {
	if at := bytes.IndexByte(data, 0); at >= 0 {
		return countLines(data[:at]), dialectErrorf(
			`the line holds a NUL byte; remove it or, if the file is UTF-16 without a BOM, set encoding = "utf-16le"`)
	}
	if !utf8.Valid(data) {
		for at, r := range string(data) {
			if r == utf8.RuneError && !bytes.HasPrefix(data[at:], []byte("\ufffd")) {
				return countLines(data[:at]), dialectErrorf(
					`the text is not UTF-8; save the file as CSV UTF-8, or set encoding, such as "gbk", "shift_jis" or "windows-1252"`)
			}
		}
	}
	if encoding == "utf-8" {
		return 0, nil
	}
	if at := bytes.Index(data, []byte("\ufffd")); at >= 0 {
		return countLines(data[:at]), fmt.Errorf(
			"the text is not valid %s, or holds U+FFFD, the mark of a character that was lost earlier; correct encoding, or retype the character",
			encoding)
	}
	return 0, nil
}
