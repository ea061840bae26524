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
	return dir, b.grow(filepath.Join(dir, datasetFile), rows)
}

// grow repeats a dataset's rows under new keys. It streams them, since Linux
// counts this program's peak memory into that of each program that it starts.
func (b *bench) grow(name string, rows int) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	lines, w := strings.Split(strings.TrimSpace(string(data)), "\n"), bufio.NewWriterSize(file, 1<<16)
	fmt.Fprintln(w, lines[0])
	for i := 0; i < rows && b.ctx.Err() == nil; i++ {
		_, cells, _ := strings.Cut(lines[1+i%(len(lines)-1)], ",")
		fmt.Fprintf(w, "site%d.example,%s\n", i, cells)
	}
	return cmp.Or(w.Flush(), file.Sync(), file.Close(), b.ctx.Err())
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
