package preview

import (
	"cmp"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/imprint/imprint/internal/base/outdir"
)

// ownPath starts the addresses of the preview itself. No site has a file there.
const ownPath = "/.imprint/"

// eventsPath is where pages hear of new builds.
const eventsPath = ownPath + "events"

const htmlType = "text/html; charset=utf-8"

// contentTypes holds the types of the files that Imprint writes, so that they do not depend on the machine's table.
// That table serves only for other files, from static/.
var contentTypes = map[string]string{
	".html": htmlType,
	".css":  "text/css; charset=utf-8",
	".csv":  "text/csv; charset=utf-8",
	".txt":  "text/plain; charset=utf-8",
	"":      "text/plain; charset=utf-8", // SHA256SUMS
	".bib":  "application/x-bibtex; charset=utf-8",
	".ris":  "application/x-research-info-systems; charset=utf-8",
	".json": "application/json",
	".xml":  "application/xml",
	".zip":  "application/zip",
	".svg":  "image/svg+xml",
	".png":  "image/png",
	".md":   "text/markdown; charset=utf-8",
	".pdf":  "application/pdf",
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch {
	case s.local && !isLocal(r.Host):
		http.Error(w, "The preview answers only to localhost and loopback addresses.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The preview can only be read.", http.StatusMethodNotAllowed)
	case r.URL.Path == eventsPath:
		s.sendBuildIDs(w, r)
	default:
		if now := s.acquire(); now.build != nil {
			defer now.build.readers.Done()
			if err := s.answer(now, w, r); err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			}
		}
	}
}

// isLocal reports whether a Host header names this machine. Another name means
// that a page from elsewhere has pointed its own domain here to read the drafts.
func isLocal(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	return name == "localhost" || strings.HasSuffix(name, ".localhost") || net.ParseIP(name).IsLoopback()
}

// sendBuildIDs sends the id that a page has now as a server-sent event, and again after each change.
func (s *server) sendBuildIDs(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for r.Method == http.MethodGet && r.Context().Err() == nil {
		now := s.snapshot()
		if now.build == nil {
			return
		}
		fmt.Fprintf(w, "data: %s\n\n", now.idOf(r.URL.Query().Get("page")))
		http.NewResponseController(w).Flush()
		select {
		case <-now.ended:
		case <-r.Context().Done():
		}
	}
}

// answer serves a request from a showing. After an error, nothing has been sent.
func (s *server) answer(now showing, w http.ResponseWriter, r *http.Request) error {
	b := now.build
	if tool, isOwn := strings.CutPrefix(r.URL.Path, ownPath); isOwn && s.hasTool(tool) {
		return s.answerTool(now, tool, w, r)
	}
	if b.files == nil {
		v := s.view(now, strings.TrimPrefix(r.URL.Path, "/"))
		return send(w, http.StatusInternalServerError, "failed.html", v, nil)
	}
	status := http.StatusOK
	name, proper := b.find(r.URL.Path)
	if name == "" {
		name, proper = b.findFrozen(r.URL.Path)
	}
	if name == "" {
		status, name = http.StatusNotFound, "404.html"
	} else if proper != r.URL.Path {
		http.Redirect(w, r, (&url.URL{Path: proper, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
		return nil
	}
	stored := b.files[name]
	if name == now.early.name {
		stored = outdir.File{Data: now.early.html}
	}
	file, err := stored.Reader()
	if err != nil {
		return err
	}
	defer file.Close()
	ext := path.Ext(name)
	contentType := cmp.Or(contentTypes[ext], mime.TypeByExtension(ext), "application/octet-stream")
	if contentType == htmlType {
		page, err := io.ReadAll(file)
		if err != nil {
			return err
		}
		return send(w, status, "addition.html", s.view(now, name), widenPolicy(page))
	}
	w.Header().Set("Content-Type", contentType)
	if _, err := io.Copy(w, file); err != nil {
		panic(http.ErrAbortHandler) // so that half a file does not pass for a whole one
	}
	return nil
}
