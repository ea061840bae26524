// Package diag holds problems found in a user's files. Every stage adds to one List and carries on, so that a single
// run reports all that is wrong. Start with List and Problem; checks.go lists the warnings and remarks.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Pos is a place in a site. Line is 0 when the whole file is meant.
type Pos struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A Level says what a problem stops.
type Level int

// The levels.
const (
	Error     Level = iota // stops every job
	Warning                // stops check and freeze
	Remark                 // stops nothing
	dismissed              // by accept; it is not shown
)

// A Problem reads "what is wrong; what to do".
type Problem struct {
	Pos
	Message string
	Level   Level
	ID      ID // of a warning or remark

	how        string // see Acceptance
	isReworded bool
}

// At returns a problem as an error, for code that stops at the first one.
func At(pos Pos, format string, args ...any) error {
	return Problem{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Text is the message, with the id of a warning or remark at the end of its first line.
func (p Problem) Text() string {
	if p.Level == Error {
		return p.Message
	}
	tag := " [" + p.ID.String() + "]"
	if p.how != "" {
		tag = " [if it is right as it is: " + fmt.Sprintf(p.how, strconv.Quote(p.ID.String())) + "]"
	}
	end := strings.IndexByte(p.Message+"\n", '\n')
	return p.Message[:end] + tag + p.Message[end:]
}

func (p Problem) Error() string {
	text := map[Level]string{Warning: "warning: ", Remark: "remark: "}[p.Level] + p.Text()
	if p.File == "" {
		return text
	}
	return p.Pos.String() + ": " + text
}

// rank puts causes before errors, and those before warnings and remarks.
func (p Problem) rank() int {
	if p.Level == Warning && p.ID.has(Cause) {
		return -1
	}
	return int(p.Level)
}

// ErrReported stands for a failure whose cause is already in a List. Add ignores it, so that one mistake is reported
// once.
var ErrReported = errors.New("already reported")

// List collects problems. The zero value is empty.
type List struct{ problems []Problem }

// Errorf adds an error.
func (l *List) Errorf(pos Pos, format string, args ...any) {
	l.problems = append(l.problems, Problem{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Flag adds a check's finding: a warning or a remark, as the check says.
func (l *List) Flag(id ID, pos Pos, format string, args ...any) {
	l.problems = append(l.problems, id.At(pos, format, args...))
}

// Add adds err, at pos unless it has a position of its own, and reports
// whether there was an error, so that "if problems.Add(pos, err)" stands for
// "if err != nil". Each part of an errors.Join is added.
func (l *List) Add(pos Pos, err error) bool {
	var problem Problem
	switch joined, isJoined := err.(interface{ Unwrap() []error }); {
	case err == nil:
		return false
	case isJoined:
		for _, part := range joined.Unwrap() {
			l.Add(pos, part)
		}
	case errors.Is(err, ErrReported):
	case errors.As(err, &problem):
		l.problems = append(l.problems, problem)
	default:
		l.Errorf(pos, "%v", err)
	}
	return true
}

// Merge adds all of other's problems.
func (l *List) Merge(other *List) { l.problems = append(l.problems, other.problems...) }

// Failed reports whether the list holds an error.
func (l *List) Failed() bool { return failed(l.problems) }

// Passes runs step and reports whether it added no error.
func (l *List) Passes(step func()) bool {
	before := len(l.problems)
	step()
	return !failed(l.problems[before:])
}

func failed(problems []Problem) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return p.Level == Error })
}

// Clean reports whether the list holds neither errors nor warnings.
func (l *List) Clean() bool {
	return !slices.ContainsFunc(l.problems, func(p Problem) bool { return p.Level <= Warning })
}

// MergeErrors adds other's errors, without its warnings and remarks.
func (l *List) MergeErrors(other *List) {
	for _, p := range other.problems {
		if p.Level == Error {
			l.problems = append(l.problems, p)
		}
	}
}

// All returns each problem once, and a Recurring finding as one: the gravest first, and then by file and line.
func (l *List) All() []Problem {
	all := slices.DeleteFunc(slices.Clone(l.problems), func(p Problem) bool { return p.Level == dismissed })
	for i := range all {
		all[i].isReworded = false // or equal problems would differ
	}
	slices.SortFunc(all, func(a, b Problem) int {
		return cmp.Or(a.rank()-b.rank(), cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Message, b.Message))
	})
	return gatherRecurring(slices.Compact(all))
}

func (l *List) String() string {
	var b strings.Builder
	for _, p := range l.All() {
		b.WriteString(p.Error() + "\n")
	}
	return b.String()
}

// Parallel runs n steps on all cores. Each step gets a list of its own, and the lists are added to l in order.
func (l *List) Parallel(n int, step func(i int, own *List)) {
	lists := make([]List, n)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { step(i, &lists[i]); return nil })
	}
	group.Wait()
	for i := range lists {
		l.Merge(&lists[i])
	}
}
