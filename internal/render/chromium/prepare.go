package chromium

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// probe is a script that looks for missing fonts and pictures, and leaves its findings in the page.
//
//go:embed probe.js
var probe string

// head goes first in the page. Its policy replaces the page's own, which would block the probe. The paper size and
// page numbers precede the theme's styles, so that a theme can override them.
const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" ` +
	`content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">` +
	`<style>@page { size: A4; @bottom-center { content: counter(page); font: 9pt sans-serif; } }</style>`

// prepare makes a page ready to be opened as a file: it points the links at the public address, and adds the probe.
func prepare(page []byte, address string) ([]byte, error) {
	base, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return nil, err
	}
	for _, n := range slices.Collect(root.Descendants()) {
		if n.DataAtom == atom.Head {
			n.InsertBefore(&html.Node{Type: html.RawNode, Data: head + "<script>" + probe + "</script>"}, n.FirstChild)
		}
		for i, a := range n.Attr {
			switch {
			case a.Key == "http-equiv":
				n.Parent.RemoveChild(n)
			case a.Key == "href" && n.DataAtom == atom.A && !staysInFile().MatchString(a.Val):
				if target, err := base.Parse(a.Val); err == nil {
					n.Attr[i].Val = target.String()
				}
			}
		}
	}
	var b bytes.Buffer
	err = html.Render(&b, root)
	return b.Bytes(), err
}

// staysInFile matches a link to a footnote, chapter, source, chart or table.
var staysInFile = pattern.Lazy(`^#(?:fn|_|source-|chart-|table-)`)

var findings = pattern.Lazy(`data-imprint-probe="([^"]*)"`)

// checkProbe returns an error for any fault that the probe found in the page.
func checkProbe(dom []byte) error {
	var found struct{ Characters, Fonts, Pictures []string }
	match := findings().FindSubmatch(dom)
	if match == nil || json.Unmarshal([]byte(html.UnescapeString(string(match[1]))), &found) != nil {
		return errors.New(
			"the browser did not open the page; name Chromium, Chrome or Edge with --browser and, if it is a snap, set TMPDIR to a folder in your home")
	}
	switch {
	case len(found.Characters) > 0:
		return fmt.Errorf(
			"no installed font has %s (%U), which would be frozen as boxes; install one that has them, such as Noto (Debian: fonts-noto-core, fonts-noto-cjk)",
			diag.QuoteSome(found.Characters), []rune(found.Characters[0])[0])
	case len(found.Fonts) > 0:
		return fmt.Errorf(
			"none of the theme's fonts for this language is installed, so its characters might take another's forms; install one of %s (Debian: fonts-noto-cjk)",
			diag.QuoteSome(found.Fonts))
	case len(found.Pictures) > 0:
		return fmt.Errorf(
			"the pictures %s cannot be shown; check the files and, in a template, write each as a data: URL",
			diag.QuoteSome(found.Pictures))
	}
	return nil
}
