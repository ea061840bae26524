package convert

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/csvout"
)

var errEnough = errors.New("a small file may rightly hold many rows, but that is enough")

// A sink keeps the first few megabytes.
type sink struct{ bytes.Buffer }

func (s *sink) Write(data []byte) (int, error) {
	if s.Len() > 2<<20 {
		return 0, errEnough
	}
	return s.Buffer.Write(data)
}

// An outcome is all that a conversion gives.
type outcome struct {
	csv  string
	book *codebook.Codebook
	out  *csvout.Writer
}

func convertBytes(kind Kind, data []byte, encoding string) (outcome, error) {
	var text sink
	out := csvout.New(&text)
	book, err := convertRows(kind, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), encoding, out)
	if err == nil {
		err = out.Close()
	}
	return outcome{text.String(), book, out}, err
}

func recordedFiles(t testing.TB) []string {
	return slices.DeleteFunc(glob(t, "testdata/recorded/*"), func(path string) bool { return KindOf(path) == Text })
}

func TestEveryStartOfAFileIsRefused(t *testing.T) {
	t.Parallel()
	for _, path := range recordedFiles(t) {
		data := readFile(t, path)
		for size := len(data) - 1; size >= 0; size -= 1 + (len(data)-size)/100 {
			got, err := convertBytes(KindOf(path), data[:size], encodingOf(path))
			// An old Stata file has no mark of its end, so one that ends between two lists of labels is a valid file.
			if err == nil && !strings.Contains(strings.Join(got.out.Notes, ""), "cut short") || err != nil && !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%s, cut to %d of %d bytes: %v", path, size, len(data), err)
			}
		}
	}
}

// Each count or length in a file is made huge in turn. This test is not parallel, since it counts all memory.
func TestHugeClaimsTakeLittleMemory(t *testing.T) {
	claims := [][]byte{binary.LittleEndian.AppendUint32(nil, 1<<31-1), binary.AppendUvarint(nil, 1<<32-2)}
	for _, name := range []string{"1-byte.sav", "2-zsav.zsav", "3-*.dta", "8-*.dta", "1.parquet", "pages-v2.parquet"} {
		path := glob(t, "testdata/recorded/"+name)[0]
		data, refused := readFile(t, path), 0
		var before, after runtime.MemStats
		for at := range len(data) - 5 {
			if at > 0 && data[at] == data[at-1] && data[at] == data[at+4] || at > 4000 && at < len(data)-1500 {
				continue // padding, or the middle of a long text
			}
			changed := bytes.Clone(data)
			copy(changed[at:], claims[map[bool]int{true: 1}[KindOf(path) == Parquet]])
			runtime.ReadMemStats(&before)
			if _, err := convertBytes(KindOf(path), changed, encodingOf(path)); err != nil {
				refused++
			}
			runtime.ReadMemStats(&after)
			if taken := after.TotalAlloc - before.TotalAlloc; taken > 32<<20 {
				t.Fatalf("%s, changed at %d, takes %d MiB", path, at, taken>>20)
			}
		}
		if refused < 50 {
			t.Errorf("%s: only %d changes were refused", path, refused)
		}
	}
}

func TestFilesOfAnotherKind(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind       Kind
		file, want string
	}{
		{SPSS, "\x1c\x00\x00\x00\x00\x00\x00\x00ENCRYPTEDSAV\x15" + strings.Repeat("\x00", 200), "the file is encrypted"},
		{SPSS, "a,b\n1,2\n", "not an SPSS data file"},
		{Stata, "a,b\n1,2\n", "not a Stata data file"},
		{Stata, "\x6e\x02\x01\x00", "its format is 110"},
		{Stata, "<stata_dta><header><release>121</release><byteorder>LSF", "its format is 121"},
		{Parquet, "a,b\n1,2\n3,4\n5,6\n", "not a Parquet file"},
		{Parquet, "PARE........PARE", "the file is encrypted"},
		{Parquet, "PAR1" + strings.Repeat("\xfc", 30<<20) + "\x00\x00\xe0\x01PAR1", "cannot be decoded"}, // records within records
	} {
		_, err := convertBytes(c.kind, []byte(c.file), "")
		wantError(t, err, c.want)
	}
}

func TestAPageThatChangedFailsItsChecksum(t *testing.T) {
	t.Parallel()
	data := readFile(t, "testdata/recorded/pages.parquet")
	_, err := convertBytes(Parquet, bytes.Replace(data, []byte("prefix"), []byte("prefiz"), 1), "")
	wantError(t, err, `column "text": the file is damaged: a page does not fit its checksum`)
}

// fuzz asks that no file makes a reader panic or hang, and that whatever it accepts becomes the CSV that it says.
func fuzz(f *testing.F, kind Kind, more ...[]byte) {
	for _, path := range recordedFiles(f) {
		if KindOf(path) == kind {
			f.Add(readFile(f, path), encodingOf(path) != "")
		}
	}
	for _, data := range more {
		f.Add(data, false)
	}
	f.Fuzz(func(t *testing.T, data []byte, isGBK bool) {
		got, err := convertBytes(kind, data, map[bool]string{true: "gbk"}[isGBK])
		if err != nil {
			return
		}
		rows, err := csv.NewReader(strings.NewReader(got.csv)).ReadAll()
		if err != nil || len(rows) != got.out.Rows+1 || len(rows[0]) != len(got.book.Variables) || !utf8.ValidString(got.csv) {
			t.Fatalf("%d rows and %d columns, but %v in %q", got.out.Rows, got.out.Columns, err, got.csv)
		}
	})
}

func FuzzSPSS(f *testing.F) { fuzz(f, SPSS, smallSPSS(binary.BigEndian).bytes()) }
func FuzzStata(f *testing.F) {
	fuzz(f, Stata, smallStata(binary.BigEndian, 114), smallStata(binary.LittleEndian, 118))
}
func FuzzParquet(f *testing.F) { fuzz(f, Parquet) }
