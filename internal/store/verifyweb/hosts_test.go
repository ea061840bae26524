package verifyweb_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/store/verifyweb"
)

const citation = "/en/research/commute/v1.0/citation.bib"

// expectOf verifies a server. It must find nothing wrong, or else the one problem that is wanted.
func expectOf(t *testing.T, host http.HandlerFunc, want string) {
	t.Helper()
	server := httptest.NewServer(host)
	defer server.Close()
	limits := verifyweb.Usual
	limits.Pause = time.Millisecond
	var problems diag.List
	shelves := verifyweb.Verify(t.Context(), server.URL+"/", limits, &problems)
	if said := problems.String(); !strings.Contains(said, want) || len(problems.All()) != min(len(want), 1) || want == "" && len(shelves) != 1 {
		t.Errorf("want %q, got %d shelves and\n%s", want, len(shelves), said)
	}
}

// forbidsAbsent answers 403 in place of 404, as S3 does for those who may not list the bucket.
type forbidsAbsent struct{ http.ResponseWriter }

func (w forbidsAbsent) WriteHeader(status int) {
	if status == http.StatusNotFound {
		status = http.StatusForbidden
	}
	w.ResponseWriter.WriteHeader(status)
}

func TestAHostThatForbidsAbsentFiles(t *testing.T) {
	files := published(t)
	forbidding := func(ending string, likeS3 bool) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			switch {
			case strings.HasSuffix(r.URL.Path, ending):
				w.WriteHeader(http.StatusForbidden)
			case likeS3:
				files.ServeHTTP(forbidsAbsent{w}, r)
			default:
				files.ServeHTTP(w, r)
			}
		}
	}
	expectOf(t, forbidding("LOG.sig", true), "")
	expectOf(t, forbidding(citation, true), citation+": missing: the server answers 403, as it does for any unknown address")
	expectOf(t, forbidding("LOG.sig", false), "LOG.sig: not checked: the server answers 403")
	expectOf(t, forbidding("", true), "no list of released reports here that programs may fetch")
}

func TestAHostThatIsBusy(t *testing.T) {
	files := published(t)
	var tries atomic.Int32
	busy := func(status int, retryAfter string, times int32) http.HandlerFunc {
		tries.Store(0)
		return func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != citation || tries.Add(1) > times {
				files.ServeHTTP(w, r)
				return
			}
			w.Header().Set("Date", "Thu, 01 Jan 2015 00:00:00 GMT")
			w.Header().Set("Retry-After", retryAfter)
			http.Error(w, "slow down", status)
		}
	}
	expectOf(t, busy(429, "0", 5), "")
	expectOf(t, busy(429, "soon", 2), "")
	expectOf(t, busy(503, "", 2), "")
	expectOf(t, busy(429, "Thu, 01 Jan 2015 00:00:00 GMT", 1), "")
	expectOf(t, busy(429, "0", 6), "the server answered 429 to 6 tries")
	expectOf(t, busy(429, "3600", 1), "a pause of 1h0m0s would pass the limit of 10m0s")
	expectOf(t, busy(503, "Thu, 01 Jan 2015 02:00:00 GMT", 1), "a pause of 2h0m0s")
	expectOf(t, busy(500, "0", 1), "not checked: the server answers 500")

	opens := sync.OnceValue(func() time.Time { return time.Now().Add(time.Second) })
	expectOf(t, func(w http.ResponseWriter, r *http.Request) { // without the pause, the tries would run out
		if time.Now().Before(opens()) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		files.ServeHTTP(w, r)
	}, "")
}

func TestAHostThatNeedsAccept(t *testing.T) {
	files := published(t)
	expectOf(t, func(w http.ResponseWriter, r *http.Request) {
		if accept := r.Header.Get("Accept"); !strings.Contains(accept, "text/html") || !strings.Contains(accept, "*/*") {
			w.WriteHeader(http.StatusNotAcceptable)
			return
		}
		files.ServeHTTP(w, r)
	}, "")
}
