// Imprint turns a frozen CSV file and Markdown in several languages into a
// static site of versioned, citable reports. See imprint --help and docs/.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/heap"
	"github.com/spf13/cobra"
)

// Exit codes.
const (
	exitDone        = 0
	exitProblem     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	heap.Usual.Keep()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// app is what all commands share.
type app struct {
	dir            string // -C
	stdout, stderr io.Writer
	started        bool // the command line was understood
}

// A usageError is a mistake on the command line that a command itself finds.
type usageError struct{ error }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "imprint: interrupted")
		return exitInterrupted
	case !a.started || errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "imprint: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return exitUsage
	case errors.As(err, new(diag.Problem)):
		fmt.Fprintln(stderr, err)
	case !errors.Is(err, diag.ErrReported):
		fmt.Fprintln(stderr, "imprint:", err)
	}
	return exitProblem
}

// job adapts a command's work to cobra. An error from here on is a problem in
// the input, not in the command line.
func (a *app) job(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		a.started = true
		return work(command.Context(), args)
	}
}

// path resolves a path from the command line as git and make do: after -C.
func (a *app) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(a.dir, name)
}

// parent returns a command that only holds others.
func parent(use, short string, children ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: cobra.ArbitraryArgs}
	command.AddCommand(children...)
	command.RunE = func(_ *cobra.Command, args []string) error {
		var names []string
		for _, child := range children {
			names = append(names, child.Name())
		}
		if len(args) == 0 {
			return fmt.Errorf("name a command: %s", diag.QuoteSome(names))
		}
		return diag.Unknown("command", args[0], names)
	}
	return command
}
