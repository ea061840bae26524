// Package chromium has the user's own Chromium turn a page into a PDF file or a picture. It uses
// only the browser's command line, lets it reach no host, and fails if a character has no font.
// Start with Find in find.go, and Browser.run.
package chromium

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/pattern"
)

// The size of a card in pixels.
const cardWidth, cardHeight = 1200, 630

// runTimeout is how long one run of the browser may take.
const runTimeout = 3 * time.Minute

// A Browser is the path of a browser's program.
type Browser string

var timeStamp = pattern.Lazy(`/(?:CreationDate|ModDate) \(D:[0-9]{14}`)

// PDF prints a page that is published at an address. The file is dated day, as YYYY-MM-DD, and not by the clock.
func (b Browser) PDF(ctx context.Context, page []byte, address, day string) ([]byte, error) {
	file, err := b.run(ctx, page, address, "--print-to-pdf", "out.pdf",
		"--no-pdf-header-footer", "--generate-pdf-document-outline")
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(file, []byte("%PDF-")) || !bytes.HasSuffix(bytes.TrimSpace(file), []byte("%%EOF")) {
		return nil, errors.New("the browser wrote no whole PDF file; check the room in the temporary folder")
	}
	return timeStamp().ReplaceAllFunc(file, func(stamp []byte) []byte { // the same length keeps the offsets valid
		return fmt.Appendf(nil, "%s%s000000", stamp[:len(stamp)-14], strings.ReplaceAll(day, "-", ""))
	}), nil
}

// Card takes a picture of a page.
func (b Browser) Card(ctx context.Context, page []byte, address string) ([]byte, error) {
	file, err := b.run(ctx, page, address, "--screenshot", "out.png",
		fmt.Sprintf("--window-size=%d,%d", cardWidth, cardHeight), "--hide-scrollbars", "--force-device-scale-factor=1")
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil || picture.Bounds().Size() != image.Pt(cardWidth, cardHeight) {
		return nil, fmt.Errorf("the browser wrote no picture of %d × %d pixels; name a newer one with --browser",
			cardWidth, cardHeight)
	}
	return file, nil
}

// run opens a page in the browser, and returns the file that a job writes. The job is a flag such as --screenshot, and
// name is the file's name in a temporary folder.
func (b Browser) run(ctx context.Context, page []byte, address, job, name string, flags ...string) ([]byte, error) {
	page, err := prepare(page, address)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "imprint-print-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	input, result := filepath.Join(dir, "page.html"), filepath.Join(dir, name)
	if err := os.WriteFile(input, page, 0o600); err != nil {
		return nil, err
	}
	flags = append(flags, job+"="+result, "--headless", "--dump-dom", "--user-data-dir="+filepath.Join(dir, "profile"),
		"--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--blink-settings=preferredColorScheme=1") // light, whatever the desktop's scheme
	if os.Geteuid() == 0 { // Chromium refuses to run its sandbox as root
		flags = append(flags, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	inputURL := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(input), "/")}
	command := exec.CommandContext(ctx, string(b), append(flags, inputURL.String())...)
	var stderr bytes.Buffer
	command.Stderr, command.WaitDelay = &stderr, 2*time.Second
	dom, err := command.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		lines := strings.Split(strings.TrimSpace(stderr.String()), "\n")
		return nil, fmt.Errorf("%s failed (%v) %s; check that it starts, or name another with --browser",
			b, errors.Join(ctx.Err(), err), lines[len(lines)-1])
	}
	if err := checkProbe(dom); err != nil {
		return nil, err
	}
	return os.ReadFile(result)
}
