package search

import (
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/imprint/imprint/internal/render/pagetext"
	"github.com/imprint/imprint/internal/text/passage"
	"golang.org/x/text/unicode/norm"
)

// OldID is the id, in a comparison, of what became of a passage of the older version, given that passage's index.
func OldID(index int) string { return "old-" + strconv.Itoa(index) }

// Known holds the sentences of the versions of a report that have been read, from the current one backwards.
type Known map[string]bool

// Learn adds the sentences of a version. It returns a section for each passage with some that no later version has,
// under the heading that the passage had.
func (k Known) Learn(passages []pagetext.Passage, rightToLeft bool) (lost []Section) {
	var heading pagetext.Passage
	for i, p := range passages {
		if p.Kind == passage.Heading {
			heading = p
		} else if p.Section != heading.Section {
			heading = pagetext.Passage{}
		}
		var runs []string
		for _, r := range k.add(p.Text) {
			runs = append(runs, textOf([]byte(p.Part(r).HTML("", nil)), rightToLeft))
		}
		if text := strings.Join(runs, " … "); text != "" {
			lost = append(lost, Section{OldID(i), textOf([]byte(heading.HTML("", nil)), rightToLeft), text})
		}
	}
	return lost
}

// Add adds the sentences of the current version.
func (k Known) Add(passages []pagetext.Passage) {
	for _, p := range passages {
		k.add(p.Text)
	}
}

// add adds the sentences of a text, and returns the runs of those that were not known. Spaces and widths make no
// difference, as they make none to a comparison.
func (k Known) add(text string) (runs []passage.Range) {
	for rest, start := text, 0; rest != ""; start = len(text) - len(rest) {
		var sentence string
		sentence, rest, _ = uniseg.FirstSentenceInString(rest, -1)
		key := strings.Join(strings.Fields(norm.NFKC.String(sentence)), "")
		switch last, end := len(runs)-1, start+len(sentence); {
		case k[key]:
		case last >= 0 && runs[last].End == start:
			runs[last].End = end
		default:
			runs = append(runs, passage.Range{Start: start, End: end})
		}
		k[key] = true
	}
	return runs
}
