package crawl

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/robots"
	"golang.org/x/net/idna"
)

const (
	robotsPath = "/robots.txt"
	llmsPath   = "/llms.txt"
)

// An address is a URL in a form in which a Location header equals the request
// that followed it, however either was spelled.
type address struct {
	secure bool
	host   string // as hostKey gives it, without the scheme's default port
	path   string // with the query, unescaped
}

var percentSign = pattern.Lazy(`%(?:[0-9A-Fa-f]{2})?`)

// locate resolves ref against base, and reports whether that gives a web address.
func locate(base *url.URL, ref string) (*url.URL, address, bool) {
	u, err := base.Parse(percentSign().ReplaceAllStringFunc(ref, func(escape string) string {
		if len(escape) == 1 {
			return "%25" // as wget asks for it
		}
		return escape
	}))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, address{}, false
	}
	a, port := address{secure: u.Scheme == "https", path: cmp.Or(u.Path, "/")}, ":80"
	if a.secure {
		port = ":443"
	}
	a.host = hostKey(strings.TrimSuffix(u.Host, port))
	if u.RawQuery != "" {
		query, err := url.PathUnescape(u.RawQuery)
		if err != nil {
			query = u.RawQuery
		}
		a.path += "?" + query
	}
	return u, a, true
}

// hostKey returns a host, with its port if it has one, in lower-case ASCII.
func hostKey(host string) string {
	if robots.Escape(host) != host {
		name, port, _ := strings.Cut(host, ":")
		if ascii, err := idna.Lookup.ToASCII(name); err == nil {
			host = strings.TrimSuffix(ascii+":"+port, ":")
		}
	}
	return strings.ToLower(robots.Escape(host))
}

// hostName returns the key of a domain in a list or a folder, and reports
// whether the text can be one.
func hostName(text string) (string, bool) {
	u, err := url.Parse("//" + text)
	return hostKey(text), err == nil && text != "" && u.Host == text && !strings.ContainsAny(text, ",;")
}
