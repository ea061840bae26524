package mistranslation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file finds a run of the source's words that was left in a translation.

// kept matches what rightly stays as it is: an address or a path, or a quotation.
var kept = pattern.Lazy(`[!-~]*[/@][!-~]+|"[^"]*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|「[^」]*」|『[^』]*』|《[^》]*》`)

// sentences divides a passage's own words. A character of a script without spaces counts as a word.
func sentences(p prose.Passage) (all [][]string) {
	text := p.OwnWords
	if strings.ContainsAny(text, `/@"“„«「『《`) {
		text = kept().ReplaceAllString(text, ".")
	}
	endsSentence := func(r rune) bool { return strings.ContainsRune(".!?:;。！？：；؟؛", r) }
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '-' }
	for sentence := range strings.FieldsFuncSeq(text, endsSentence) {
		var spaced strings.Builder
		for _, r := range sentence {
			if r >= utf8.RuneSelf && locale.InUnspacedScript(r) {
				spaced.WriteString(" " + string(r) + " ")
			} else {
				spaced.WriteRune(r)
			}
		}
		all = append(all, strings.FieldsFunc(spaced.String(), endsWord))
	}
	return all
}

// mixed names the first run of words that both texts have, if it is too long for a name or a loan: some words in a
// row, or all of a shorter sentence. Languages of one script share more by chance.
func (c Check) mixed(source, translation []prose.Passage) []string {
	if locale.SameWriting(c.SourceLang, c.Lang) {
		return nil
	}
	longest, shortest := 4, 3
	if locale.ShareLetters(c.SourceLang, c.Lang) {
		longest, shortest = 6, 4
	}
	runs := map[string]bool{}
	for _, words := range gather(source, sentences) {
		scale := 1
		if slices.ContainsFunc(words, func(w string) bool { return strings.ContainsFunc(w, locale.InUnspacedScript) }) {
			scale = 2 // a word has about two characters
		}
		length := min(scale*longest, len(words))
		for i := 0; length >= scale*shortest && i+length <= len(words); i++ {
			if run := words[i : i+length]; isOrdinary(run) {
				runs[strings.Join(run, " ")] = true
			}
		}
	}
	for _, words := range gather(translation, sentences) {
		line, starts := strings.Join(words, " ")+" ", []int{0}
		for _, w := range words {
			starts = append(starts, starts[len(starts)-1]+len(w)+1)
		}
		for i := range words {
			for end := min(i+2*longest, len(words)); end >= i+shortest; end-- {
				if run := line[starts[i] : starts[end]-1]; runs[run] {
					return []string{"is partly in the source's language, from " + diag.Quote(run)}
				}
			}
		}
	}
	return nil
}

// isOrdinary reports whether most of some words are not capitalised, as those of a name would be.
func isOrdinary(words []string) bool {
	capitalised := 0
	for _, w := range words {
		if strings.ContainsFunc(w, unicode.IsUpper) {
			capitalised++
		}
	}
	return 3*capitalised <= len(words)
}
