// Package preview serves a site with its drafts from memory, for imprint serve. It rebuilds the site when a source is
// saved, reloads the browser and shows problems in the page. It writes no file, and serves only files that a build
// would write. Start at Serve, which runs the web server (handler.go) beside a loop of building and watching.
package preview

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/imprint/imprint/internal/build/workingcopy"
	"golang.org/x/sync/errgroup"
)

type server struct {
	dir            string
	stdout, stderr io.Writer
	local          bool // the address is a loopback address
	memory         workingcopy.Memory

	mu      sync.Mutex
	current *build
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
	s.replace(nil)
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// buildOnChanges builds the site, and again after each change. The folders are watched afresh before each build, so no
// change is missed between builds, however folders come, go and move.
func (s *server) buildOnChanges(ctx context.Context, afterBuild func()) error {
	for ctx.Err() == nil {
		watcher, err := watch(s.dir)
		if err != nil {
			return fmt.Errorf("%s cannot be watched for changes: %w", s.dir, err)
		}
		s.rebuild(ctx)
		afterBuild()
		awaitChange(ctx, watcher, s.dir)
		go watcher.Close() // closing takes the kernel as long as a build
	}
	return nil
}

func (s *server) rebuild(ctx context.Context) {
	start := time.Now()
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
	s.replace(b)
}

// replace makes b the build that is served.
func (s *server) replace(b *build) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		s.current.retire()
	}
	s.current = b
}

// acquireBuild returns the current build, whose files stay readable until the caller calls readers.Done. It returns nil
// if the server has ended.
func (s *server) acquireBuild() *build {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		s.current.readers.Add(1)
	}
	return s.current
}
