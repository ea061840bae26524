//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

const (
	reference   = "examples/reference"
	datasetFile = "data/reference/domains.csv"
)

// site copies the reference site and gives it a dataset of that many rows.
func (b *bench) site(name string, rows int) (dir string, err error) {
	dir = filepath.Join(b.dir, name)
	if err := os.CopyFS(dir, os.DirFS(reference)); err != nil {
		return "", err
	}
	return dir, b.grow(filepath.Join(dir, datasetFile), rows, func(_ int, cells string) string { return cells })
}

// grow writes the reference dataset's rows again and again under new keys. Edit may change the cells after the key.
func (b *bench) grow(name string, rows int, edit func(row int, cells string) string) error {
	data, err := os.ReadFile(filepath.Join(reference, datasetFile))
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	return b.writeRows(name, lines[0], rows, func(i int) string {
		_, cells, _ := strings.Cut(lines[1+i%(len(lines)-1)], ",")
		return fmt.Sprintf("site%d.example,%s", i, edit(i, cells))
	})
}

// writeRows writes a CSV file. It streams the rows, since Linux counts this
// program's peak memory into that of each program that it starts.
func (b *bench) writeRows(name, header string, rows int, row func(i int) string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<16)
	fmt.Fprintln(w, header)
	for i := 0; i < rows && b.ctx.Err() == nil; i++ {
		fmt.Fprintln(w, row(i))
	}
	return cmp.Or(w.Flush(), file.Sync(), file.Close(), b.ctx.Err())
}

// A smallReport is the one report of a site in English. Its name is r.
type smallReport struct {
	spec, labels, prose string // the spec's groups and figures, and the text without its front matter
	dataset             string // further settings of [dataset], each after a comma
	header              string
	rows                int
	row                 func(i int) string
}

// smallSite writes a site that has only this report.
func (b *bench) smallSite(name string, r smallReport) (dir string, err error) {
	dir = filepath.Join(b.dir, name)
	err = os.CopyFS(dir, fstest.MapFS{
		"imprint.toml": {Data: []byte("format = 1\nbase_url = 'https://example.org/'\npublisher = 'P'\ncontact = 'p@example.org'\nlanguages = ['en']\n")},
		"data/r/report.toml": {Data: []byte("version = '1.0'\ndate = 2026-01-02\nauthors = ['A']\n" +
			"dataset = { file = 'rows.csv', publish = 'file', license = 'CC0-1.0', credit = 'For timing.'" + r.dataset + " }\n" + r.spec)},
		"locales/r/en.toml":        {Data: []byte(r.labels)},
		"content/research/r/en.md": {Data: []byte("---\ntitle: Synthetic\n---\n" + r.prose)},
	})
	if err != nil {
		return "", err
	}
	return dir, b.writeRows(filepath.Join(dir, "data/r/rows.csv"), r.header, r.rows, r.row)
}

// command is a job of Imprint's in a site.
func (b *bench) command(site string, args ...string) job {
	return job{dir: site, args: append([]string{b.imprint}, args...), output: filepath.Join(site, "public")}
}

func (b *bench) figures(site string) job { return b.command(site, "figures", "reference", "--json") }

// setKey changes the value of a key in a TOML file.
func setKey(name, key, value string) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	line := regexp.MustCompile(`(?m)^` + key + ` = .*$`).Find(text)
	if line == nil {
		return fmt.Errorf("%s does not set %s", name, key)
	}
	return os.WriteFile(name, bytes.Replace(text, line, []byte(key+" = "+value), 1), 0o644)
}

func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }
