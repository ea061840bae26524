package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Unknown words the error for a name that is not among the valid ones.
func Unknown(kind, name string, valid []string) error {
	return fmt.Errorf("unknown %s %s; %s", kind, Quote(name), suggest(name, valid))
}

// suggest names the valid name that is nearest to name.
func suggest(name string, valid []string) string {
	if len(valid) == 0 {
		return "none is defined"
	}
	name = strings.ToLower(clip(name))
	nearest, least := "", -1
	for _, candidate := range slices.Sorted(slices.Values(valid)) {
		if d := distance(name, strings.ToLower(clip(candidate))); least < 0 || d < least {
			nearest, least = candidate, d
		}
	}
	return "did you mean " + Quote(nearest) + "?"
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
