// Package preview serves a site with its drafts from memory, for imprint serve. It rebuilds the site when a source is
// saved, reloads the browser and shows problems in the page. It writes no file, and serves only files that a build
// would write, and the author's own pages (tools.go).
//
// Start at Serve, which runs the web server (handler.go) beside a loop of building and watching.
package preview

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"golang.org/x/sync/errgroup"
)

type server struct {
	dir            string
	stdout, stderr io.Writer
	local          bool // the address is a loopback address
	memory         workingcopy.Memory

	mu      sync.Mutex
	current showing
}

// Serve previews the site in dir until ctx ends, and closes the listener. The
// first line on stdout ends with the preview's URL; problems go to stderr.
func Serve(ctx context.Context, listener net.Listener, dir string, stdout, stderr io.Writer) error {
	defer listener.Close()
	address := *listener.Addr().(*net.TCPAddr)
	s := &server{dir: dir, stdout: stdout, stderr: stderr, local: address.IP.IsLoopback()}
	if !s.local {
		fmt.Fprintf(stderr,
			"warning: %s is not a loopback address, so anyone who can reach it can read the drafts and their data; leave out --addr to keep them private\n",
			&address)
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintf(stdout, "Serving the preview, until Ctrl-C, at http://%s/\n", &address)

	group, ctx := errgroup.WithContext(ctx)
	web := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { web.Close() })
	// Until there is a build to serve, requests wait in the listener's queue.
	startServing := sync.OnceFunc(func() { group.Go(func() error { return web.Serve(listener) }) })
	group.Go(func() error { return s.buildOnChanges(ctx, startServing) })
	err := group.Wait()
	s.publish(nil, earlyPage{})
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// buildOnChanges builds the site, and again after each change. The folders are watched afresh before each build, so no
// change is missed between builds, however folders come, go and move.
//
// A saved chapter is shown before the build, which then gives way to the next save.
func (s *server) buildOnChanges(ctx context.Context, afterBuild func()) error {
	var changed []string
	for ctx.Err() == nil {
		watcher, err := watch(s.dir)
		if err != nil {
			return fmt.Errorf("%s cannot be watched for changes: %w", s.dir, err)
		}
		shown := s.showChapter(ctx, changed)
		building, giveWay := context.WithCancel(ctx)
		var build sync.WaitGroup
		build.Go(func() {
			if shown {
				pause(building, leadOfChapter)
			}
			s.rebuild(building)
			afterBuild()
		})
		changed = watcher.await(ctx)
		if shown {
			giveWay()
		}
		build.Wait()
		giveWay()
		go watcher.Close() // closing takes the kernel as long as a build
	}
	return nil
}

// leadOfChapter is how long the browser has the processors to itself, to load a chapter that was saved.
const leadOfChapter = 100 * time.Millisecond

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

// showChapter serves the new page of a saved chapter, ahead of the build, and reports whether it did.
func (s *server) showChapter(ctx context.Context, changed []string) bool {
	now := s.snapshot()
	at := slices.IndexFunc(changed, func(file string) bool { return now.build.hasChapterPage(file) })
	if at < 0 {
		return false
	}
	site := openSite(s.dir, &s.memory, new(diag.List)) // the build reports the problems
	if site == nil {
		return false
	}
	defer site.Close()
	name, html := site.PreviewChapter(ctx, changed[at])
	if html != nil {
		s.publish(now.build, earlyPage{rand.Text(), name, html})
	}
	return html != nil
}

func (s *server) rebuild(ctx context.Context) {
	start := time.Now()
	if ctx.Err() != nil {
		return
	}
	b := newBuild(ctx, s.dir, &s.memory)
	if ctx.Err() != nil {
		b.retire()
		return
	}
	fmt.Fprint(s.stderr, &b.problems)
	if b.files == nil {
		fmt.Fprintln(s.stdout, "Not built; waiting for a change.")
	} else {
		fmt.Fprintf(s.stdout, "Built in %d ms.\n", time.Since(start).Milliseconds())
	}
	s.publish(b, s.snapshot().earlyIfSame(b))
}
