package page

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/store/release"
)

// This file writes the style sheet that tells a frozen page what has become of it. Pages of
// every age link to it, so its selectors are fixed, and no theme can change it. A page
// of format 1 has its notices' words inside #withdrawn and #newer; in others those are empty.
// Where status.js has made the words real text, their element has the class "told".

//go:embed status_pinned.css
var pinned string

// The selectors of the elements that the style sheet adds words to.
const (
	versionLine  = ".notices .frozen li:first-child"
	versionsLink = ".notices .frozen li:last-child a"
)

// Status writes the part of a release's status style sheet that is in no language.
func Status(s *release.Shelf, r *release.Release) []byte {
	css := fmt.Sprintf("/* The status of version %s of %s. */\n", r.Version, r.Report) + r.ManifestComments()
	if r.Withdrawn {
		css += "#withdrawn { display: block !important; }\n" +
			`#withdrawn .reason::after { content: "` + cssText(r.Reason) + "\"; }\n" +
			":root { --notice-rule: var(--bad); --notice-ground: var(--alarm); }\n"
	}
	if isSuperseded(s, r) {
		css += "#newer { display: block !important; }\n"
	} else if r == s.Current() {
		css += ".notices .frozen li:nth-child(2):not(:last-child) { display: none; }\n"
	}
	amendedIn := slices.DeleteFunc(r.Languages(), func(lang string) bool { return s.AmendedSince(r, lang) == "" })
	ownWords := "& .notices #newer > strong { display: none; }\n& " + versionsLink + " { font-size: 0; }\n"
	css += onPagesIn(amendedIn, r, ownWords)
	if r.Withdrawn {
		amendedIn = r.Languages()
	}
	css += onPagesIn(amendedIn, r, pinned)
	if r.Withdrawn && isSuperseded(s, r) {
		css += "@media screen and (max-width: 44rem) { :root { --covered: min(14rem, 40vh); } } /* for two notices */\n"
	}
	return []byte(css)
}

// onPagesIn limits rules to a release's pages in some languages. Each selector starts with "& " or ":root".
func onPagesIn(languages []string, r *release.Release, rules string) string {
	switch len(languages) {
	case 0:
		return ""
	case len(r.Pages):
		return strings.ReplaceAll(rules, "& ", "")
	}
	root := `:where(html[lang="` + strings.Join(languages, `"], html[lang="`) + `"])`
	return strings.NewReplacer("& ", root+" ", ":root", ":root"+root).Replace(rules)
}

func isSuperseded(s *release.Shelf, r *release.Release) bool {
	return s.Current() != nil && s.Current().Version.Compare(r.Version) > 0
}

// StatusWords writes the part of a release's status style sheet that is in the renderer's language.
// Followed says that the report has a later edition.
func (r *Renderer) StatusWords(s *release.Shelf, e *release.Release, followed bool) (css []byte) {
	root := fmt.Sprintf("html[lang=%q]", r.Locale.Lang)
	write := func(element, side string, words ...rich.Text) {
		content := cssText(rich.Join(words...).Marked)
		css = fmt.Appendf(css, "%s %s:not(.told)::%s { content: \"%s\"; }\n", root, element, side, content)
	}
	space := rich.Plain(" ") // between two sentences
	if r.Locale.Unspaced() {
		space = rich.Text{}
	}
	var alarm rich.Text // for the head of each printed sheet
	switch word := amended[s.AmendedSince(e, r.Locale.Lang)]; {
	case word != "":
		alarm = r.say("notice." + word)
		write("#newer", "before", alarm)
		write(versionsLink, "before", r.say("notice.errata"), rich.Plain(" ")) // or Arabic would join the hidden words
	case isSuperseded(s, e):
		write("#newer:empty", "before", r.say("notice.newer"))
	case e == s.Current() && e == s.Newest():
		write(versionLine, "after", space, r.say("notice.newest"))
	case e == s.Current():
		write(versionLine, "after", space, r.say("notice.standing"))
	}
	if e.Withdrawn {
		alarm = r.say("notice.withdrawn")
		write("#withdrawn:empty", "before", alarm)
		write("#withdrawn:empty", "after", rich.Plain(" "), r.Locale.Literal(e.Reason))
	}
	if followed {
		write(versionsLink, "after", rich.Dot, r.say("edition.later"))
		css = fmt.Appendf(css, "%s %s::after { font-weight: 700; }\n", root, versionsLink)
	}
	if !alarm.IsZero() {
		css = fmt.Appendf(css, "%s { --notice: \"%s\"; }\n", root, cssText(alarm.Marked))
	}
	return css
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
