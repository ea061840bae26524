package spss

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file reads the extension records, with which later versions of SPSS lifted the limits of the first.

// The subtypes of extension records that bear on the values or the codebook.
const (
	machineIntegers = 3
	longNames       = 13
	longTexts       = 14
	longTextLabels  = 21
	longTextMissing = 22
	encodingName    = 20
)

// codePages has the encodings whose labels are not "windows-" and their number. Old versions write 2 or 3 whatever
// the encoding.
var codePages = map[int64]string{
	0: "", 2: "", 3: "", 20127: "", 65001: "utf-8", 932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5",
	866: "ibm866", 20866: "koi8-r", 51932: "euc-jp", 51949: "euc-kr", 54936: "gb18030",
	28591: "iso-8859-1", 28592: "iso-8859-2", 28605: "iso-8859-15",
}

func (f *file) extension(subtype int64) *binfile.Reader {
	return binfile.FromBytes(f.extensions[subtype], f.Order)
}

// readMachine finds how the file writes numbers and texts. The user's encoding, if any, comes first.
func (f *file) readMachine(encoding string) {
	const ieee754 = 1
	var integers [8]int64
	record := f.extension(machineIntegers)
	for i := range integers {
		integers[i] = record.Int32()
	}
	if integers[4] > ieee754 {
		f.Fail(errors.New("its numbers are those of a mainframe or a VAX; open it in SPSS, and save it again"))
	}
	codePage, isListed := codePages[integers[7]]
	if !isListed {
		codePage = fmt.Sprint("windows-", integers[7])
	}
	named := string(unpadded(f.extensions[encodingName]))
	if !dataset.KnownEncoding(named) && codePage != "" {
		named = codePage
	}
	var err error
	f.charset, err = binfile.NewCharset(cmp.Or(encoding, named))
	f.Fail(err)
}

func (f *file) applyExtensions() {
	f.joinSegments()
	byName := map[string]*variable{}
	names := f.pairs(longNames)
	for _, v := range f.variables {
		byName[string(v.shortName)] = v
		if long := names[string(v.shortName)]; len(long) > 0 {
			v.name, names[string(v.shortName)] = long[0], long[1:]
		}
	}
	for _, v := range f.variables {
		byName[string(v.name)] = v
	}
	f.eachLongText(longTextLabels, byName, func(v *variable, r *binfile.Reader) {
		r.Discard(4) // the width
		var labels []label
		for count := r.Int32(); count > 0 && r.Holds(count, 8); count-- {
			labels = append(labels, label{r.Bytes(r.Int32()), r.Bytes(r.Int32())})
		}
		v.labels = append(v.labels, labels)
	})
	f.eachLongText(longTextMissing, byName, func(v *variable, r *binfile.Reader) {
		count, size := r.Uint(1), r.Int32()
		v.missing = nil
		for range count {
			v.missing = append(v.missing, r.Bytes(size))
		}
	})
}

// pairs reads a record of NAME=value, divided by tabs. Short names that were cut inside a character may recur.
func (f *file) pairs(subtype int64) map[string][][]byte {
	values := map[string][][]byte{}
	isGap := func(r rune) bool { return r == '\t' || r == 0 }
	for pair := range bytes.FieldsFuncSeq(f.extensions[subtype], isGap) {
		if name, value, ok := bytes.Cut(pair, []byte("=")); ok {
			values[string(name)] = append(values[string(name)], value)
		}
	}
	return values
}

// eachLongText reads a record in which the name of each of some texts precedes what read takes.
func (f *file) eachLongText(subtype int64, byName map[string]*variable, read func(*variable, *binfile.Reader)) {
	r := f.extension(subtype)
	for r.Left() > 0 {
		if v := byName[string(r.Bytes(r.Int32()))]; v != nil && v.width > 0 {
			read(v, r)
		} else {
			r.Fail(binfile.Damaged("some labels or missing values belong to no text"))
		}
	}
	f.Fail(r.Err)
}

// A text that is wider than segmentWidth is declared as several variables, one for each segmentShare of its width. All
// but the last are segmentWidth wide and take segmentSize bytes of the row. The text fills them from the first.
const (
	segmentWidth = 255
	segmentShare = 252
	segmentSize  = 256
)

// joinSegments gives the first segment of each long text the whole width, and drops the others.
func (f *file) joinSegments() {
	widths := f.pairs(longTexts)
	var joined []*variable
	for rest := f.variables; len(rest) > 0; {
		v, segments := rest[0], 1
		if stated := widths[string(rest[0].shortName)]; len(stated) > 0 && v.width == segmentWidth {
			width, _ := strconv.ParseUint(string(bytes.TrimSpace(stated[0])), 10, 16)
			segments = max(1, (int(width)+segmentShare-1)/segmentShare)
			isNarrow := func(segment *variable) bool { return segment.width < segmentWidth }
			if width < segmentWidth || segments > len(rest) || slices.ContainsFunc(rest[:segments-1], isNarrow) {
				f.Fail(binfile.Damaged("a long text lacks some of its parts"))
				return
			}
			v.width = min(int(width), (segments-1)*segmentWidth+rest[segments-1].width)
			widths[string(v.shortName)] = stated[1:]
		}
		joined, rest = append(joined, v), rest[segments:]
	}
	f.variables = joined
}
