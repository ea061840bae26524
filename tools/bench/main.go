//go:build unix

// Bench times Imprint beside Hugo, DuckDB, R and LibreOffice, which it finds on PATH, checks that their figures agree,
// and prints a Markdown table. Start with the list of comparisons below. Run it from the repository's root:
//
//	go run ./tools/bench [-rows figures,serve] [-runs 5]
//
// Its datasets are synthetic but for R's own; most repeat the rows of examples/reference under new keys. They lie in a
// temporary folder, which needs 5 GB for the row "rebuild". A missed target shows in the table; only a failed run or a
// figure that differs is an error.
package main

import (
	"cmp"
	"context"
	"embed"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

//go:embed figures.sql members.sql events.sql rates.sql *.R all:hugo
var peers embed.FS

// A bench is one run of the comparisons. Its first failure cancels ctx: from then on no program starts and no line is
// printed, so a comparison need not stop by itself.
type bench struct {
	ctx     context.Context
	fail    context.CancelCauseFunc
	dir     string // scratch space
	imprint string // the binary
	runs    int
}

// check fails the run with the first of some errors that is not nil.
func (b *bench) check(errs ...error) {
	if err := cmp.Or(errs...); err != nil {
		b.fail(err)
	}
}

func (b *bench) read(name string) string {
	data, err := os.ReadFile(name)
	b.check(err)
	return string(data)
}

// A comparison adds lines to the table.
type comparison struct {
	name string
	peer string // the program that it needs, if any
	run  func(*bench)
}

var comparisons = []comparison{
	{"small", "hugo", func(b *bench) { b.againstHugo(1_000, target{2, 0}) }},
	{"large", "hugo", func(b *bench) { b.againstHugo(100_000, target{25, 10}) }},
	{"figures", "duckdb", func(b *bench) { b.againstDuckDB(1_000_000) }},
	{"distinct", "duckdb", func(b *bench) { b.distinct(1_000_000) }},
	{"scale", "", func(b *bench) { b.scale(1_000_000) }},
	{"releases", "", func(b *bench) { b.releases(100) }},
	{"members", "duckdb", func(b *bench) { b.members(6_000, 1_000_000) }},
	{"events", "duckdb", func(b *bench) { b.events(1_000_000, 10_000) }},
	{"rates", "duckdb", func(b *bench) { b.rates(1_000_000, 3_000) }},
	{"hiding", "", func(b *bench) { b.hiding(1_000_000, 3_000) }},
	{"sample", "Rscript", func(b *bench) { b.sample(100) }},
	{"logistic", "Rscript", func(b *bench) { b.logistic(1_000_000) }},
	{"topline", "Rscript", func(b *bench) { b.topline(5_000) }},
	{"workbook", "soffice", func(b *bench) { b.workbook(100_000) }},
	{"spss", "Rscript", func(b *bench) { b.labelled("sav", 100_000) }},
	{"stata", "Rscript", func(b *bench) { b.labelled("dta", 100_000) }},
	{"parquet", "duckdb", func(b *bench) { b.parquet(100_000) }},
	{"growth", "", (*bench).growth},
	{"reworded", "", func(b *bench) { b.reworded(500) }},
	{"serve", "", func(b *bench) { b.serve(1_000, 1_000_000) }},
	{"chapters", "", func(b *bench) { b.chapters(10) }},
	{"rebuild", "", func(b *bench) { b.rebuild(50, 20, 10) }},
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
	if err := run(ctx, chosen, *runs); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, chosen []comparison, runs int) error {
	dir, err := os.MkdirTemp("", "imprint-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{imprint: filepath.Join(dir, "imprint"), runs: runs}
	b.ctx, b.fail = context.WithCancelCause(ctx)
	setup := fmt.Sprintf("%s/%s, %d cores, %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, command := range []string{"hugo version", "duckdb --version", "Rscript --version", "soffice --version"} {
		args := strings.Fields(command)
		if slices.ContainsFunc(chosen, func(c comparison) bool { return c.peer == args[0] }) {
			version, err := b.try(job{args: args})
			if err != nil {
				return fmt.Errorf("%w; install %s, or leave out its rows with -rows", err, args[0])
			}
			setup += ", " + args[0] + " " + versionNumber.FindString(version.stdout)
		}
	}
	compile := job{args: []string{"env", "CGO_ENABLED=0", "go", "build", "-o", b.imprint, "./cmd/imprint"}}
	if _, err := b.try(compile); err != nil {
		return fmt.Errorf("%w; run this from the repository's root", err)
	}
	fmt.Printf("%s. Median wall time of at least %d runs after a warm-up; highest peak memory.\n\n", setup, runs)
	b.line("Work", "Imprint", "Compared with", "Result", "Target", "Met")
	b.line("---", "---", "---", "---", "---", "---")
	for _, c := range chosen {
		b.dir = filepath.Join(dir, c.name)
		c.run(b)
		if err := cmp.Or(context.Cause(b.ctx), os.RemoveAll(b.dir)); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

func (b *bench) line(cells ...string) {
	if b.ctx.Err() == nil {
		fmt.Printf("| %s |\n", strings.Join(cells, " | "))
	}
}

func met(ok bool) string {
	if ok {
		return "yes"
	}
	return "**no**"
}

// A target says how many times as fast as a peer Imprint should be, and how many times smaller in memory. 0 is none.
type target struct{ faster, smaller float64 }

// versus adds the line for a comparison with a peer.
func (b *bench) versus(work, name string, ours, theirs sample, agreed int, want target) {
	speed, memory := ratio(theirs.wall, ours.wall), ratio(theirs.peak, ours.peak)
	var targets []string
	if want.faster > 0 {
		targets = append(targets, fmt.Sprintf("%g× as fast", want.faster))
	}
	if want.smaller > 0 {
		targets = append(targets, fmt.Sprintf("%.0f%% of the memory", 100/want.smaller))
	}
	result := fmt.Sprintf("%.2f× as fast, %.0f%% of the memory; all %s of its numbers agree",
		speed, 100/memory, grouped(agreed))
	ok := speed >= want.faster && memory >= want.smaller
	b.line(work, ours.String(), name+": "+theirs.String(), result, strings.Join(targets, ", "), met(ok))
}

// growthLine adds the line that compares a large job with a smaller one, whose size is named in less.
func (b *bench) growthLine(work, less string, large, small sample, want string, ok bool) {
	growth := fmt.Sprintf("%.1f× the time", ratio(large.wall, small.wall))
	b.line(work, large.String(), less+": "+small.String(), growth, want, met(ok))
}
