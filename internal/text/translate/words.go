package translate

import (
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/text/prose"
)

var (
	word    = pattern.Lazy(`https?://\S+|[\pL\pM\pN]+(?:[._@-][\pL\pM\pN]+)*`)
	notWord = pattern.Lazy(`\pN|[._@:]|.[\p{Lu}]|^.$`) // SHA-256, llms.txt, GPTBot, n
)

// hasOrdinaryWords reports whether a text has anything to translate besides numbers and names such as GPTBot.
func hasOrdinaryWords(text string) bool {
	for _, w := range word().FindAllString(text, -1) {
		caseless := strings.ContainsFunc(w, func(r rune) bool { return unicode.Is(unicode.Lo, r) })
		if caseless || !notWord().MatchString(w) {
			return true
		}
	}
	return false
}

var (
	linkedRow = pattern.Lazy(`^\|.*<https?://`)
	plainWord = pattern.Lazy(`(?:^|\s)\p{Ll}+(?:[\s,.;:]|$)|\p{Lo}`)
)

// needsTranslation is hasOrdinaryWords for a passage. A capitalised word may be a
// name; it is taken for one in a table row that cites another site and has no
// plain word, such as | Amazonbot | [Amazon](https://…) |.
func needsTranslation(p prose.Passage) bool {
	return hasOrdinaryWords(p.Words) && (!linkedRow().MatchString(p.Fingerprint) || plainWord().MatchString(p.Words))
}

// mayCopy reports whether the source's words are right for the translation too, as from en to en-GB.
func (d Document) mayCopy() bool { return locale.SameWriting(d.sourceLang, d.Lang) }
