package page

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/release"
)

// Status writes the style sheet that reveals a frozen page's notice. Pages of
// every age link to it, so its selectors are fixed, and no theme can change it.
func Status(s *release.Shelf, r *release.Release) []byte {
	css := fmt.Sprintf("/* The status of version %s of %s. */\n", r.Version, r.Report) + r.Seals()
	if r.Withdrawn {
		css += "#withdrawn { display: block !important; }\n" + `#withdrawn .reason::after { content: "` + cssText(r.Reason) + "\"; }\n"
	}
	if current := s.Current(); current != nil && current.Version.Compare(r.Version) > 0 {
		css += "#newer { display: block !important; }\n"
	}
	return []byte(css)
}

// cssText escapes a text for a CSS string, in ASCII, since a server may name no character set.
func cssText(text string) string {
	var b strings.Builder
	for _, c := range text {
		if c < unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(" .,", c)) {
			b.WriteRune(c)
		} else {
			fmt.Fprintf(&b, `\%x `, c)
		}
	}
	return b.String()
}
