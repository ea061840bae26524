package feed

import (
	"fmt"
	"strings"
)

// A Section of llms.txt lists pages under a heading.
type Section struct {
	Heading string
	Links   []Link
}

// A Link is a page with its address. Its texts are plain.
type Link struct{ Title, URL, Summary string }

var (
	markdownText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "~", `\~`,
		"*", `\*`, "_", `\_`, "`", "\\`", "&", `\&`, "#", `\#`, "\n", " ", "\r", " ")
	markdownURL = strings.NewReplacer("(", "%28", ")", "%29")
)

// LLMs writes llms.txt, which is Markdown.
func LLMs(title, summary string, sections []Section) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "# %s\n", markdownText.Replace(title))
	if summary != "" {
		fmt.Fprintf(&b, "\n> %s\n", markdownText.Replace(summary))
	}
	for _, section := range sections {
		if len(section.Links) > 0 {
			fmt.Fprintf(&b, "\n## %s\n\n", markdownText.Replace(section.Heading))
		}
		for _, link := range section.Links {
			fmt.Fprintf(&b, "- [%s](%s)", markdownText.Replace(link.Title), markdownURL.Replace(link.URL))
			if link.Summary != "" {
				b.WriteString(": " + markdownText.Replace(link.Summary))
			}
			b.WriteByte('\n')
		}
	}
	return []byte(b.String())
}
