package expr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
)

// This file guesses what an author meant, from the text of an expression. No value rests on it.

const quotedOrComment = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|#.*`

var (
	textOrWord = pattern.Lazy(quotedOrComment + `|[\pL\pN_.]+(?:-[\pL\pN_.]+)*`)
	headerLike = pattern.Lazy(`^[^"'#].*-|^[0-9]{4,}$`)
)

// Lookalikes lists the words that read as numbers or subtractions but may be
// meant as columns, such as 2024 and q1-2.
func Lookalikes(source string) []string {
	if !strings.ContainsAny(source, "-0123456789") {
		return nil
	}
	words := textOrWord().FindAllString(source, -1)
	return slices.DeleteFunc(words, func(word string) bool { return !headerLike().MatchString(word) })
}

var (
	textOrComment = pattern.Lazy(quotedOrComment)
	loneEquals    = pattern.Lazy(`(?:^|[^=!<>])=(?:[^=]|$)`)
	endsOperand   = pattern.Lazy(`\b(?:and|or)\b|,`)
	comparison    = pattern.Lazy(`[=!]=|[<>]|\bin\b`)
)

// syntaxRemedy guesses, from an expression that cannot be parsed, what its author meant.
func syntaxRemedy(source string) string {
	code := textOrComment().ReplaceAllString(source, `""`)
	chained := func(operand string) bool { return len(comparison().FindAllString(operand, 2)) > 1 }
	switch {
	case strings.ContainsAny(source, "“”‘’\u00a0\u3000"):
		return "retype its curly quotes and special spaces as plain ones"
	case bracketDepth(code) > MaxNesting:
		return fmt.Sprintf("it is past the limit of %d nested brackets, so split it into definitions", MaxNesting)
	case loneEquals().MatchString(code):
		return "compare with =="
	case slices.ContainsFunc(endsOperand().Split(code, -1), chained):
		return "write 1 < x and x < 5"
	}
	return `write it as in Python, and an unusual column name as column("its name")`
}

func bracketDepth(code string) (deepest int) {
	depth := 0
	for _, c := range code {
		switch c {
		case '(', '[':
			depth++
			deepest = max(deepest, depth)
		case ')', ']':
			depth--
		}
	}
	return deepest
}
