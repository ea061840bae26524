package convert

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/tools/need"
)

// These tests compare what is imported with what R's haven and DuckDB read. Without -files they take the few files and
// readings in testdata/recorded, and need neither program.
var (
	files  = flag.Int("files", 0, "have haven and DuckDB each write and read so many random files")
	record = flag.Bool("record", false, "with -files, replace what testdata has recorded")
)

func run(t *testing.T, program string, args ...string) {
	t.Helper()
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// randomFiles returns a folder for random files, and the most rows that each may have.
func randomFiles(t *testing.T) (folder string, rows int) {
	if *record {
		return "testdata/recorded", 6
	} else if *files == 0 {
		return "testdata/recorded", 0
	}
	return t.TempDir(), 1500
}

func glob(t testing.TB, pattern string) []string {
	paths, _ := filepath.Glob(pattern)
	if paths == nil {
		t.Fatal("no file is", pattern)
	}
	return paths
}

func readingOf(folder, path string) string {
	return filepath.Join(folder, filepath.Base(path)+".read.csv")
}

func TestRandomFilesAgreeWithHaven(t *testing.T) {
	folder, rows := randomFiles(t)
	if rows > 0 {
		run(t, "Rscript", "testdata/write.R", folder, fmt.Sprint(*files), fmt.Sprint(rows))
	}
	paths := slices.Concat(glob(t, folder+"/*sav"), glob(t, folder+"/*.dta"))
	if rows > 0 {
		run(t, "Rscript", append([]string{"testdata/read.R", folder}, paths...)...)
	}
	cells := 0
	for _, path := range paths {
		cells += compareWithHaven(t, path, readingOf(folder, path))
	}
	t.Logf("%d files, %d cells", len(paths), cells)
}

func compareWithHaven(t *testing.T, path, reading string) (cells int) {
	result, text := mustConvert(t, path)
	got, want := parseCSV(t, text), parseCSV(t, readFile(t, reading))
	if !slices.Equal(got[0], want[0]) || len(got)+3 != len(want) {
		t.Fatalf("%s: %d rows of %q, and haven has %d of %q", path, len(got)-1, got[0], len(want)-4, want[0])
	}
	for i, v := range result.Codebook.Variables {
		var answers []string
		for _, a := range v.Answers {
			answers = append(answers, a.Code+"="+a.Label)
		}
		slices.Sort(answers)
		if v.Label != want[2][i] || strings.Join(answers, "|") != want[3][i] {
			t.Errorf("%s: %s is %q with %q, and in haven %q with %q", path, v.Name, v.Label, answers, want[2][i], want[3][i])
		}
		missing := dataset.NewMissing(v.Missing, "")
		for row := 1; row < len(got); row++ {
			cell := got[row][i]
			theirs, isMissing := strings.CutPrefix(want[row+3][i], "!")
			if !isSame(cell, theirs, want[1][i]) || cell != "" && missing.Has(cell) != isMissing {
				t.Fatalf("%s: row %d of %s is %q with missing %q, and in haven %q", path, row, v.Name, cell, v.Missing, want[row+3][i])
			}
			cells++
		}
	}
	return cells
}

// isSame compares a cell with R's value of a kind: its text, or its number of days or seconds.
func isSame(cell, theirs, kind string) bool {
	want, err := strconv.ParseFloat(theirs, 64)
	if kind == "character" || err != nil {
		return cell == theirs
	}
	switch kind {
	case "Date":
		day, err := time.Parse(time.DateOnly, cell)
		return err == nil && float64(day.Unix()) == want*86400
	case "POSIXct":
		moment, err := time.Parse("2006-01-02T15:04:05", cell)
		if stored, _ := strconv.ParseFloat(cell, 64); err != nil && time.Unix(int64(want), 0).Year() > 9999 {
			return stored-12219379200 == want
		}
		return err == nil && math.Abs(float64(moment.UnixMicro())/1e6-want) < 1e-5
	case "hms":
		duration, err := time.ParseDuration(strings.Replace(strings.Replace(cell, ":", "h", 1), ":", "m", 1) + "s")
		return err == nil && math.Abs(duration.Seconds()-want) < 1e-5
	}
	double, err := strconv.ParseFloat(cell, 64)
	single, _ := strconv.ParseFloat(cell, 32) // of a float, R has the double that equals it
	return err == nil && (double == want || single == want)
}

func TestRandomFilesAgreeWithDuckDB(t *testing.T) {
	folder, rows := randomFiles(t)
	codecs := strings.Fields("uncompressed snappy gzip zstd brotli lz4_raw")
	for seed := range *files {
		options := fmt.Sprintf("COMPRESSION %s, PARQUET_VERSION V%d, ROW_GROUP_SIZE 2048", codecs[seed%len(codecs)], 1+seed%5%2)
		run(t, "duckdb", "-bail", "-c", fmt.Sprintf("SET VARIABLE seed = %d; SET VARIABLE rows = %d", seed, rows*(1+seed%4)),
			"-c", ".read testdata/write.sql", "-c", fmt.Sprintf("COPY t TO '%s/%d.parquet' (%s)", folder, seed, options))
	}
	cells, paths := 0, glob(t, folder+"/*.parquet")
	for _, path := range paths {
		if rows > 0 {
			readWithDuckDB(t, path, readingOf(folder, path))
		}
		cells += compareWithDuckDB(t, path, readingOf(folder, path))
	}
	t.Logf("%d files, %d cells", len(paths), cells)
}

func readWithDuckDB(t *testing.T, path, reading string) {
	run(t, "duckdb", "-c", fmt.Sprintf("SET TimeZone = 'UTC'; COPY (FROM '%s') TO '%s'", path, reading))
}

// compareWithDuckDB compares the columns that were written, and checks that the others were named.
func compareWithDuckDB(t *testing.T, path, reading string) (cells int) {
	result, text := mustConvert(t, path)
	got, want := parseCSV(t, text), parseCSV(t, readFile(t, reading))
	if len(got) != len(want) {
		t.Fatalf("%s: %d rows, and DuckDB has %d", path, len(got), len(want))
	}
	for j, name := range want[0] {
		i := slices.Index(got[0], name)
		if i < 0 && !strings.Contains(strings.Join(result.Notes, ""), strconv.Quote(name)) {
			t.Errorf("%s: %s is left out in silence", path, name)
		}
		for row := 1; i >= 0 && row < len(got); row++ {
			cell, theirs := got[row][i], want[row][j]
			ours, errOurs := strconv.ParseFloat(cell, 64)
			number, err := strconv.ParseFloat(theirs, 64)
			isFloat := errOurs == nil && err == nil && (strings.Contains(theirs, "e") || strings.HasSuffix(theirs, ".0"))
			asTime := strings.Replace(strings.Replace(theirs, " ", "T", 1), "+00", "Z", 1)
			if cell != theirs && cell != asTime && !(isFloat && ours == number) {
				t.Fatalf("%s: row %d of %s is %q, and in DuckDB %q", path, row, name, cell, theirs)
			}
			cells++
		}
	}
	return cells
}

// Other people's files stay outside the project, and so do their values. So testdata has only the hash of each import
// that agreed with haven or DuckDB.
func TestOutsideFilesAgreeWithTheirReaders(t *testing.T) {
	shared, folder, hashes := need.SharedPath(t, "files"), t.TempDir(), ""
	for _, path := range slices.DeleteFunc(glob(t, shared+"/*/*"), func(path string) bool { return KindOf(path) == Text }) {
		if filepath.Base(path) == "list_columns.parquet" {
			_, err := Write(t.Context(), path, Options{}, new(strings.Builder))
			wantError(t, err, `lists or records are left out: "int64_list", "utf8_list"; it has no column`)
			continue
		}
		if reading := readingOf(folder, path); *files > 0 && KindOf(path) == Parquet {
			readWithDuckDB(t, path, reading)
			compareWithDuckDB(t, path, reading)
		} else if *files > 0 {
			run(t, "Rscript", "testdata/read.R", folder, path)
			compareWithHaven(t, path, reading)
		}
		result, text := mustConvert(t, path)
		for _, v := range result.Codebook.Variables {
			text = fmt.Append(text, *v)
		}
		hashes += fmt.Sprintf("%x  %s\n", sha256.Sum256(text), filepath.Base(path))
	}
	if *record && !t.Failed() {
		check(t, os.WriteFile("testdata/outside.txt", []byte(hashes), 0o666))
	}
	if want := string(readFile(t, "testdata/outside.txt")); hashes != want {
		t.Errorf("got\n%s\nwant\n%s", hashes, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
