// Package pattern compiles regular expressions when they are first used. Most commands need few of them, and
// compiling all at every start would make a small build a seventh slower; see docs/development/architecture.md.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that gives the compiled expression. The expression must be a constant, so that a test can
// find and compile it.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
