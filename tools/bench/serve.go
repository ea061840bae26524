//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// serve times the preview for datasets of each size.
func (b *bench) serve(sizes ...int) {
	for _, rows := range sizes {
		s := b.previewOfReference(rows)
		b.line("`serve`, from saving prose to the new page, "+grouped(rows)+" rows", s.String(), "", "",
			"under 100 ms", met(s.wall < 100*time.Millisecond))
	}
}

func (b *bench) previewOfReference(rows int) sample {
	site := b.site(fmt.Sprint("reference-", rows), rows)
	return b.preview(site, "content/research/reference/en.md", "en/research/reference/draft/")
}

// preview runs imprint serve while a file of prose is edited, which a page shows.
func (b *bench) preview(site, prose, page string) (s sample) {
	ctx, stop := context.WithTimeout(b.ctx, 5*time.Minute)
	defer stop()
	forgetOwnPeak()
	server := exec.CommandContext(ctx, b.imprint, "-C", site, "serve", "--addr", "127.0.0.1:0")
	var stderr bytes.Buffer
	server.Stderr, server.WaitDelay = &stderr, 5*time.Second
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	stdout, err := server.StdoutPipe()
	if err := cmp.Or(err, server.Start()); err != nil {
		b.fail(err)
		return s
	}
	first, _ := bufio.NewReader(stdout).ReadString('\n')
	go io.Copy(io.Discard, stdout)
	if _, address, ok := strings.Cut(strings.TrimSpace(first), "http://"); ok {
		s, err = b.edit(ctx, filepath.Join(site, prose), "http://"+address+page)
	} else {
		err = fmt.Errorf("imprint serve printed %q, not its address", first)
	}
	stop()
	server.Wait()
	if err != nil {
		b.fail(fmt.Errorf("%w\n%s", err, &stderr))
	}
	s.peak = peakMemory(server.ProcessState)
	return s
}

// edit adds a paragraph to the prose and waits for it on the page, several
// times. The first may wait for the dataset, and is not counted.
func (b *bench) edit(ctx context.Context, prose, page string) (sample, error) {
	original := b.read(prose)
	var samples []sample
	for i := range 1 + b.runs {
		time.Sleep(300 * time.Millisecond)
		paragraph, start := fmt.Sprintf("Edit%dEnd", i), time.Now()
		b.check(os.WriteFile(prose, fmt.Appendf(nil, "%s\n%s\n", original, paragraph), 0o644))
		if err := await(ctx, page, paragraph); err != nil {
			return sample{}, err
		}
		samples = append(samples, sample{wall: time.Since(start)})
	}
	return summarise(samples[1:]), nil
}

// await fetches a page until it holds text.
func await(ctx context.Context, page, text string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, page, nil)
	for ; err == nil; time.Sleep(2 * time.Millisecond) {
		var response *http.Response
		response, err = http.DefaultClient.Do(request)
		if err != nil {
			break
		}
		var body []byte
		body, err = io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode == http.StatusOK && bytes.Contains(body, []byte(text)) {
			return nil
		}
	}
	return fmt.Errorf("the page never showed %s: %w", text, err)
}
