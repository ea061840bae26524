// Package pattern compiles regular expressions when they are first used. Most
// commands need few of them, and all together would take milliseconds at every start.
package pattern

import (
	"regexp"
	"sync"
	"testing"
)

// Lazy returns a function that gives the compiled expression. Under test it
// compiles at once, so that a bad expression cannot hide on a rare path.
func Lazy(expression string) func() *regexp.Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	if testing.Testing() {
		compiled()
	}
	return compiled
}
