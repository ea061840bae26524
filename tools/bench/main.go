//go:build unix

// Bench times Imprint beside Hugo, DuckDB, R and LibreOffice, which it finds on PATH, checks
// that their figures agree, and prints a Markdown table. Run it from the
// repository's root:
//
//	go run ./tools/bench [-rows figures,serve] [-runs 5]
//
// Its datasets are synthetic but for R's own; most repeat the rows of examples/reference under new
// keys. They lie in a temporary folder, which needs 5 GB for the row "rebuild".
// A missed target shows in the table; only a failed run or a figure that
// differs is an error.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

//go:embed figures.sql members.sql events.sql survey.R all:hugo
var peers embed.FS

// A bench is one run of the comparisons.
type bench struct {
	ctx     context.Context
	dir     string // scratch space
	imprint string // the binary
	runs    int
	out     io.Writer
}

// A comparison adds lines to the table.
type comparison struct {
	name string
	peer string // the program that it needs, if any
	run  func(*bench) error
}

var comparisons = []comparison{
	{"small", "hugo", func(b *bench) error { return b.againstHugo(1_000, 2, 0) }},
	{"large", "hugo", func(b *bench) error { return b.againstHugo(100_000, 25, 10) }},
	{"figures", "duckdb", func(b *bench) error { return b.againstDuckDB(1_000_000) }},
	{"distinct", "duckdb", func(b *bench) error { return b.distinct(1_000_000) }},
	{"scale", "", func(b *bench) error { return b.scale(1_000_000) }},
	{"releases", "", func(b *bench) error { return b.releases(100) }},
	{"members", "duckdb", func(b *bench) error { return b.members(6_000, 1_000_000) }},
	{"events", "duckdb", func(b *bench) error { return b.events(1_000_000, 10_000) }},
	{"sample", "Rscript", func(b *bench) error { return b.sample(100) }},
	{"workbook", "soffice", func(b *bench) error { return b.workbook(100_000) }},
	{"growth", "", (*bench).growth},
	{"serve", "", func(b *bench) error { return b.serve(1_000, 1_000_000) }},
	{"rebuild", "", func(b *bench) error { return b.rebuild(50, 20, 10) }},
}

func main() {
	var names []string
	for _, c := range comparisons {
		names = append(names, c.name)
	}
	rows := flag.String("rows", strings.Join(names, ","), "the rows to measure")
	runs := flag.Int("runs", 5, "the least number of timed runs of each program")
	flag.Parse()
	var chosen []comparison
	for name := range strings.SplitSeq(*rows, ",") {
		at := slices.Index(names, name)
		if at < 0 || *runs < 1 || flag.NArg() > 0 {
			flag.Usage()
			os.Exit(2)
		}
		chosen = append(chosen, comparisons[at])
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := run(ctx, chosen, *runs, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, chosen []comparison, runs int, out io.Writer) error {
	dir, err := os.MkdirTemp("", "imprint-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{ctx: ctx, dir: dir, imprint: filepath.Join(dir, "imprint"), runs: runs, out: out}
	setup := []string{fmt.Sprintf("%s/%s", runtime.GOOS, runtime.GOARCH), fmt.Sprintf("%d cores", runtime.NumCPU()), runtime.Version()}
	for _, peer := range [][]string{{"hugo", "version"}, {"duckdb", "--version"}, {"Rscript", "--version"}, {"soffice", "--version"}} {
		if slices.ContainsFunc(chosen, func(c comparison) bool { return c.peer == peer[0] }) {
			version, err := b.once(job{args: peer})
			if err != nil {
				return fmt.Errorf("%w; install %s, or leave out its rows with -rows", err, peer[0])
			}
			setup = append(setup, peer[0]+" "+versionNumber.FindString(version.stdout))
		}
	}
	if _, err := b.once(job{args: []string{"env", "CGO_ENABLED=0", "go", "build", "-o", b.imprint, "./cmd/imprint"}}); err != nil {
		return fmt.Errorf("%w; run this from the repository's root", err)
	}
	fmt.Fprintf(out, "%s. Median wall time of at least %d runs after a warm-up; highest peak memory.\n\n", strings.Join(setup, ", "), runs)
	b.line("Work", "Imprint", "Compared with", "Result", "Target", "Met")
	b.line("---", "---", "---", "---", "---", "---")
	for _, c := range chosen {
		b.dir = filepath.Join(dir, c.name)
		if err := c.run(b); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		if err := os.RemoveAll(b.dir); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) line(cells ...string) { fmt.Fprintf(b.out, "| %s |\n", strings.Join(cells, " | ")) }

func met(ok bool) string {
	if ok {
		return "yes"
	}
	return "**no**"
}
