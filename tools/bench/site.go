//go:build unix

package main

import (
	"bufio"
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
func (b *bench) site(name string, rows int) string {
	dir := filepath.Join(b.dir, name)
	b.check(os.CopyFS(dir, os.DirFS(reference)))
	b.grow(filepath.Join(dir, datasetFile), rows, func(_ int, cells string) string { return cells })
	return dir
}

// grow writes the reference dataset's rows again and again under new keys. Edit may change the cells after the key.
func (b *bench) grow(name string, rows int, edit func(row int, cells string) string) {
	lines := strings.Split(strings.TrimSpace(b.read(filepath.Join(reference, datasetFile))), "\n")
	b.writeRows(name, lines[0], rows, func(i int) string {
		_, cells, _ := strings.Cut(lines[1+i%(len(lines)-1)], ",")
		return fmt.Sprintf("site%d.example,%s", i, edit(i, cells))
	})
}

// writeRows writes a CSV file. It streams the rows, since Linux counts this
// program's peak memory into that of each program that it starts.
func (b *bench) writeRows(name, header string, rows int, row func(i int) string) {
	file, err := os.Create(name)
	b.check(err)
	w := bufio.NewWriterSize(file, 1<<16)
	fmt.Fprintln(w, header)
	for i := 0; i < rows && b.ctx.Err() == nil; i++ {
		fmt.Fprintln(w, row(i))
	}
	b.check(w.Flush(), file.Sync(), file.Close())
}

// A smallReport is the one report of a site in English. Its name is r.
type smallReport struct {
	spec, labels, prose string // the spec's groups and figures, and the text without its front matter
	dataset             string // further settings of [dataset], each after a comma
	publish             string // its value, if not 'file'
	header              string
	rows                int
	row                 func(i int) string
}

// smallSite writes a site that has only this report.
func (b *bench) smallSite(name string, r smallReport) string {
	const config = "format = 1\nbase_url = 'https://example.org/'\npublisher = 'P'\ncontact = 'p@example.org'\n" +
		"languages = ['en']\n"
	const start = "version = '1.0'\ndate = 2026-01-02\nauthors = ['A']\n" +
		"dataset = { file = 'rows.csv', license = 'CC0-1.0', credit = 'For timing.', publish = "
	dir := filepath.Join(b.dir, name)
	b.check(os.CopyFS(dir, fstest.MapFS{
		"imprint.toml":             {Data: []byte(config)},
		"data/r/report.toml":       {Data: []byte(start + cmp.Or(r.publish, "'file'") + r.dataset + " }\n" + r.spec)},
		"locales/r/en.toml":        {Data: []byte(r.labels)},
		"content/research/r/en.md": {Data: []byte("---\ntitle: Synthetic\n---\n" + r.prose)},
	}))
	b.writeRows(filepath.Join(dir, "data/r/rows.csv"), r.header, r.rows, r.row)
	return dir
}

// command is a job of Imprint's in a site.
func (b *bench) command(site string, args ...string) job {
	return job{dir: site, args: append([]string{b.imprint}, args...), output: filepath.Join(site, "public")}
}

func (b *bench) figures(site, report string) job { return b.command(site, "figures", report, "--json") }

// setKey changes the value of a key in a TOML file.
func (b *bench) setKey(name, key, value string) {
	text := b.read(name)
	line := regexp.MustCompile(`(?m)^` + key + ` = .*$`).FindString(text)
	if line == "" {
		b.fail(fmt.Errorf("%s does not set %s", name, key))
	}
	b.check(os.WriteFile(name, []byte(strings.Replace(text, line, key+" = "+value, 1)), 0o644))
}

func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }
