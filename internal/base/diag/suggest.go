package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Unknown words the error for a name that is not among the valid ones.
func Unknown(kind, name string, valid []string) error {
	return fmt.Errorf("unknown %s %s; %s", kind, Quote(name), Suggest(name, valid))
}

// Suggest offers the valid name that was surely meant, or else lists them, the nearest first.
// A wrong guess is worse than none: an author would take it, and quote another number.
func Suggest(name string, valid []string) string {
	valid = slices.Compact(slices.Sorted(slices.Values(valid)))
	if len(valid) == 0 {
		return "none is defined"
	}
	name, distances := strings.ToLower(clip(name)), map[string]int{}
	for _, candidate := range valid {
		distances[candidate] = distance(name, strings.ToLower(clip(candidate)))
	}
	slices.SortStableFunc(valid, func(a, b string) int { return distances[a] - distances[b] })
	isAlone := len(valid) == 1 || distances[valid[1]] > distances[valid[0]]
	if isAlone && isSlip(name, strings.ToLower(clip(valid[0]))) {
		return "did you mean " + Quote(valid[0]) + "?"
	}
	if len(valid) == 1 {
		return "the only one is " + Quote(valid[0])
	}
	return "choose from " + QuoteSome(valid)
}

// isSlip reports whether typed may be a slip of the fingers for meant. Another number is none, and neither is
// a word that a prefix may have turned into its opposite.
func isSlip(typed, meant string) bool {
	digits := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
	}
	letters := max(utf8.RuneCountInString(typed), utf8.RuneCountInString(meant))
	switch d := distance(typed, meant); {
	case digits(typed) != digits(meant):
		return false
	case d <= swapDistance:
		return letters >= 3 || d != 2
	default:
		return d == 4 && letters >= 8 && !strings.HasSuffix(typed, meant) && !strings.HasSuffix(meant, typed)
	}
}

// Near returns the valid name that is one slip from name, or "".
func Near(name string, valid []string) string {
	for _, candidate := range valid {
		if distance(strings.ToLower(clip(name)), candidate) <= swapDistance {
			return candidate
		}
	}
	return ""
}

// swapDistance is the distance of two swapped letters, and the greatest that counts as one slip.
const swapDistance = 3

// distance counts each edit twice, so that swapped letters, which are two
// edits but one slip, can count as less than two others.
func distance(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	letters := func(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }
	if edits == 2 && slices.Equal(letters(a), letters(b)) {
		return swapDistance
	}
	return 2 * edits
}

// Quote quotes a user's text for a message, shortened and with control
// characters made visible.
func Quote(text string) string { return strconv.Quote(clip(text)) }

// QuoteSome lists the first few of texts.
func QuoteSome(texts []string) string {
	const shown = 12
	var quoted []string
	for _, text := range texts[:min(len(texts), shown)] {
		quoted = append(quoted, Quote(text))
	}
	if len(texts) > shown {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(texts)-shown))
	}
	return strings.Join(quoted, ", ")
}

// clip shortens a text to 80 characters.
func clip(text string) string {
	if short := fmt.Sprintf("%.80s", text); short != text {
		return short + "…"
	}
	return text
}
