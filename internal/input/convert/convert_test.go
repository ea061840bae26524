package convert

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func parseCSV(t testing.TB, text []byte) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	check(t, err)
	return rows
}

// encodingOf returns the encoding that a Stata file's name has after a plus sign, since such a file does not know it.
func encodingOf(path string) string {
	_, encoding, _ := strings.Cut(filepath.Base(path), "+")
	if encoding, isStata := strings.CutSuffix(encoding, ".dta"); isStata {
		return encoding
	}
	return ""
}

func mustConvert(t testing.TB, path string) (Result, []byte) {
	t.Helper()
	var text bytes.Buffer
	result, err := Write(t.Context(), path, Options{Encoding: encodingOf(path)}, &text)
	check(t, err)
	return result, text.Bytes()
}
