package locale

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"golang.org/x/text/language"
)

// CheckTag accepts a BCP 47 tag in its usual spelling, which names the
// language's files and URLs.
func CheckTag(lang string) error {
	tag, err := language.Raw.Parse(lang)
	if base, _, _ := tag.Raw(); err != nil || base.String() == "und" {
		return fmt.Errorf("unknown BCP 47 language tag %s; write the language's code, not its name or its country's, such as de, uk, zh or pt-BR", diag.Quote(lang))
	}
	if tag.String() != lang {
		return diag.Unknown("spelling of a language tag", lang, []string{tag.String()})
	}
	return nil
}
