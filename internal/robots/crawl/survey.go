// Package crawl turns archived responses for /robots.txt and /llms.txt into a
// dataset with one row per domain; docs/reference/robots-survey.md defines the columns.
//
// Each response is reduced to a small capture as soon as it is read, and its
// body is dropped. Redirects are joined only when all input has been read, so a
// chain may span archives in any order. What the input does not show is left
// unknown, never guessed. The package opens no connection.
//
// Start with Read and Survey.Write. capture.go judges a body, and index.go joins the redirects.
package crawl

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// Options say what to survey.
type Options struct {
	Dir      string   // where relative names start
	Agents   string   // a CSV file with a token column
	Domains  string   // a list of domains; empty for those in the inputs
	Inputs   []string // WARC files and folders
	Progress func(done, total int64)
}

// A Survey is the input, read and ready to be written.
type Survey struct {
	tokens  []string
	domains []domain
	index   *index
	read    int // how many records and site folders were read; it numbers them in order
}

// Read reads all input. It returns nil if it added an error to problems, or if
// ctx ended.
func Read(ctx context.Context, o Options, problems *diag.List) *Survey {
	s := &Survey{index: newIndex(), tokens: readTokens(ctx, o.file(o.Agents), problems)}
	if o.Domains != "" {
		s.domains = readDomains(ctx, o.file(o.Domains), problems)
	}
	var inputs []input
	meter := &source.Meter{Report: o.Progress}
	for _, name := range o.Inputs {
		in, err := openInput(o.file(name))
		if !problems.Add(diag.Pos{File: name}, err) {
			inputs = append(inputs, in)
			meter.Total += in.size
		}
	}
	if problems.Failed() {
		return nil
	}
	for _, in := range inputs {
		read := s.readArchive
		if in.sites != nil {
			read = s.readFolder
		}
		err := read(ctx, in, meter)
		if ctx.Err() != nil {
			return nil
		}
		problems.Add(diag.Pos{File: in.name}, err)
	}
	if !problems.Failed() {
		s.chooseDomains(o, problems)
	}
	if problems.Failed() {
		return nil
	}
	return s
}

// A file has the name that the user gave it, and the path that opens it.
type file struct{ name, path string }

// Open makes the file an fs.FS that yields it under any name. So dataset.Read can open the path, while its problems
// show the name that the user gave.
func (f file) Open(string) (fs.File, error) { return os.Open(f.path) }

func (o Options) file(name string) file {
	if filepath.IsAbs(name) {
		return file{name, name}
	}
	return file{name, filepath.Join(o.Dir, name)}
}

// An input is an archive, or a folder of sites.
type input struct {
	file
	size  int64
	sites []site // nil for an archive
}

func openInput(f file) (input, error) {
	info, err := os.Stat(f.path)
	if err != nil {
		return input{}, source.Unreadable(f.name, err)
	}
	if info.IsDir() {
		return listFolder(f)
	}
	return input{file: f, size: info.Size()}, nil
}
