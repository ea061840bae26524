package chromium

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

//go:embed probe.js
var probe string

// The page's own policy would block the probe. The paper and its numbers come first, so that a theme can choose others.
const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">` +
	`<style>@page { size: A4; @bottom-center { content: counter(page); font: 9pt sans-serif; } }</style>`

// prepare makes a page ready to be opened as a file: its links lead to its public address, and it holds the probe.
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
			case a.Key == "href" && n.DataAtom == atom.A && !strings.HasPrefix(a.Val, "#fn"): // a footnote is in the file too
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

var findings = pattern.Lazy(`data-imprint-probe="([^"]*)"`)

// judge reads what the probe left in the page.
func judge(dom []byte) error {
	var found struct{ Characters, Fonts, Pictures []string }
	match := findings().FindSubmatch(dom)
	if match == nil || json.Unmarshal([]byte(html.UnescapeString(string(match[1]))), &found) != nil {
		return errors.New("the browser did not open the page; name Chromium, Chrome or Edge with --browser and, if it is a snap, set TMPDIR to a folder in your home")
	}
	switch {
	case len(found.Characters) > 0:
		return fmt.Errorf("no installed font has %s (%U), which would be frozen as boxes; install one that has them, such as Noto (Debian: fonts-noto-core, fonts-noto-cjk)", diag.Some(found.Characters), []rune(found.Characters[0])[0])
	case len(found.Fonts) > 0:
		return fmt.Errorf("none of the theme's fonts for this language is installed, so its characters might take another's forms; install one of %s (Debian: fonts-noto-cjk)", diag.Some(found.Fonts))
	case len(found.Pictures) > 0:
		return fmt.Errorf("the pictures %s cannot be shown; check the files and, in a template, write each as a data: URL", diag.Some(found.Pictures))
	}
	return nil
}
