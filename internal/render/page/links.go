package page

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file gathers the links that an author writes, and reports those that lead
// nowhere, since a frozen page could never be mended.

// links gathers the links of one page.
type links struct {
	r     *Renderer
	files *prose.Files
	page  string    // the page's address; for a draft, the address that it will be frozen at
	ids   prose.IDs // complete by the time of check
	own   *partPage // nil for a guide or home page

	all []link
}

type link struct {
	written string
	target  *url.URL // nil if it cannot be read
	pos     diag.Pos
}

// add records a link, and returns its href; it serves as prose.Context.Link. A link to a page's Markdown file, which
// is what works in an editor, becomes a link to the page.
func (l *links) add(href string, pos diag.Pos) string {
	target, _ := url.Parse(href)
	written, file := href, markdownFile(target, pos)
	page, _ := l.ownPage(target, pos)
	switch address, isPage := addressOf(file); {
	case !hasPathInSite(target):
	case file == pos.File:
		target.Path = ""
		href = cmp.Or(target.String(), "./")
	case page != nil:
		target.Path = ""
		href = toFront + page.folder + target.String()
		target.Path = "/" + strings.TrimSuffix(l.page, l.own.folder) + page.folder
	case isPage:
		target.Path = "/" + address
		href = target.String()
	case l.own != nil && !path.IsAbs(target.Path):
		href = l.own.fromFront(href)
	}
	l.all = append(l.all, link{written, target, pos})
	return href
}

func hasPathInSite(target *url.URL) bool {
	return target != nil && target.Scheme == "" && target.Host == "" && target.Path != ""
}

// markdownFile returns the path in the site of the Markdown file that a link names, or "".
func markdownFile(target *url.URL, pos diag.Pos) string {
	switch {
	case !hasPathInSite(target) || path.Ext(target.Path) != ".md":
		return ""
	case path.IsAbs(target.Path):
		return target.Path[1:]
	}
	return path.Join(path.Dir(pos.File), target.Path)
}

// ownPage returns the page of the own version that a link names by its Markdown file or by its folder, or nil, and the
// link's anchor. A translation may still name another chapter's file in the source language.
func (l *links) ownPage(target *url.URL, pos diag.Pos) (page *partPage, anchor string) {
	if l.own == nil || !hasPathInSite(target) {
		return nil, ""
	}
	m := l.own.manuscript
	switch report, chapter, lang, ok := paths.SplitChapterFile(markdownFile(target, pos)); {
	case ok && report == m.Spec.Report && (lang == l.r.Locale.Lang || lang == m.Source && chapter != l.own.Chapter):
		page = l.own.pageAt(urls.Chapter(chapter))
	case !ok && !path.IsAbs(target.Path):
		page = l.own.pageAt(strings.TrimPrefix(path.Join(l.own.folder, target.Path)+"/", "./"))
	}
	return page, target.Fragment
}

// addressOf returns the address of the page that a Markdown file would be the text of.
func addressOf(file string) (string, bool) {
	name, lang := path.Base(path.Dir(file)), strings.TrimSuffix(path.Base(file), ".md")
	switch report, chapter, _, isOfReport := paths.SplitChapterFile(file); {
	case locale.CheckTag(lang) != nil:
		return "", false
	case isOfReport:
		return urls.Report(lang, report) + urls.Chapter(chapter), true
	case file == paths.GuideFile(name, lang):
		return urls.Guide(lang, name), true
	}
	return urls.Home(lang), file == paths.HomeFile(lang)
}

func (l *links) check() {
	for _, link := range l.all {
		typed, _ := url.PathUnescape(link.written)
		typed = cmp.Or(typed, link.written)
		fault, fromRoot := l.judge(link), strings.HasPrefix(link.written, "/")
		switch {
		case fault == nil:
		case strings.HasPrefix(link.written, "#") && path.Ext(link.pos.File) == ".md":
			l.r.Problems.Add(link.pos, fault)
		case errors.Is(fault, errNoPage) && fromRoot && link.written == link.target.String():
			l.r.Problems.Flag(diag.NoPage.Of(link.written), link.pos,
				"the site has no page at %s; %s", link.written, noPageRemedy)
		default:
			l.r.Problems.Flag(diag.DeadLink.Of(typed), link.pos,
				"the link to %s leads nowhere: %v", diag.Quote(typed), fault)
		}
	}
}

var (
	hostName = pattern.Lazy(
		`(?i)^(?:www\.[^/]+|(?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov|int|info|io|dev|[a-z]{2}))(?:/|$)`)
	// mistypedScheme also matches a drive, and a host before its port.
	mistypedScheme = pattern.Lazy(`^(?:.|.*\..*|htts|htps?|ttps?|hhttps?|htttps?)$`)
	mailAddress    = pattern.Lazy(`^[^/@]+@[^/@]+\.[^/@]+$`)
)

// judge returns what is wrong with a link, or nil.
func (l *links) judge(link link) error {
	target := link.target
	if link.written == "" || target == nil {
		return errors.New("its address is empty or malformed; correct it")
	}
	bare := url.URL{Scheme: target.Scheme, Host: target.Host, Path: target.Path}
	address, inSite := strings.CutPrefix(bare.String(), l.r.config.BaseURL)
	switch {
	case inSite:
		address, _ = url.PathUnescape(address)
	case strings.HasPrefix(target.Scheme, "http") && target.Host == "", mistypedScheme().MatchString(target.Scheme):
		return errors.New("it is no web address; write https:// at its start")
	case target.Scheme != "" || target.Host != "":
		return nil
	case target.Path == "" && l.own != nil:
		return l.own.checkAnchor(target.Fragment)
	case target.Path == "":
		return unknownAnchor(target.Fragment, l.ids)
	case path.IsAbs(target.Path):
		address = target.Path[1:]
	case mailAddress().MatchString(target.Path):
		return errors.New("it is read as a path in this site; write mailto: at its start")
	case l.has(path.Join(path.Dir(link.pos.File), target.Path)) && path.Ext(target.Path) != "":
		return errors.New("a file beside the text is not published; put it in static/, and link to it as /name")
	case path.Ext(target.Path) == ".md" && path.Base(target.Path) != urls.Markdown:
		return errors.New("no page is made from that file; " + noPageRemedy)
	case hostName().MatchString(target.Path) && target.Path != urls.Markdown:
		return errors.New("it is read as a path in this site; write https:// at its start")
	default:
		address = (&url.URL{Path: "/" + l.page}).ResolveReference(&url.URL{Path: target.Path}).Path[1:]
	}
	if paths.IsBundle(l.files.FS) { // a bundle has no guides and no releases
		return nil
	}
	return l.find(strings.TrimSuffix(address, urls.Index), target.Fragment)
}

// has reports whether the site has a file. A name that is made from a link may be no path at all.
func (l *links) has(name string) bool { return fs.ValidPath(name) && source.Exists(l.files.FS, name) }

func needsNoID(anchor string) bool {
	return anchor == "" || anchor == "top" || strings.HasPrefix(anchor, ":~:")
}

// unknownAnchor returns an error for an anchor that is not among a page's ids.
func unknownAnchor(anchor string, ids prose.IDs) error {
	if needsNoID(anchor) || ids[anchor] {
		return nil
	}
	return diag.Unknown("anchor", anchor, slices.Collect(maps.Keys(ids)))
}
