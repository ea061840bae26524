// Dist builds Imprint's release archives and their SHA256SUMS. Run it from the
// repository's root. The same sources, version and Go release give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

// documents are the files and whole folders that are packed beside the program. The README links to the others.
var documents = []string{"LICENSE", "README.md", "CHANGELOG.md", "docs"}

var validVersion = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.+-]*$`)

func main() {
	targets := flag.String("targets", allTargets, "the `systems` to build for")
	out := flag.String("out", "dist", "the `folder` to write to")
	version := flag.String("version", "", "the `version` to stamp (default: what git describe says)")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(strings.Split(*targets, ","), *out, *version, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(targets []string, out, version string, stdout io.Writer) error {
	for _, target := range targets {
		if !slices.Contains(strings.Split(allTargets, ","), target) {
			return fmt.Errorf("unknown target %q; choose from %s", target, allTargets)
		}
	}
	if version == "" {
		described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		if err != nil {
			return fmt.Errorf("git describe names no version (%w); give one with -version", err)
		}
		version = strings.TrimSpace(string(described))
	}
	if !validVersion.MatchString(version) {
		return fmt.Errorf("%q cannot be part of a file's name; give a version such as v1.2.0 with -version", version)
	}
	beside, err := readDocuments(os.DirFS("."))
	if err != nil {
		return fmt.Errorf("%w; run this from the repository's root", err)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
		name, archive, err := release(target, version, beside)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Fprintln(stdout, filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

// readDocuments returns each file of the documents, in an order that is the same on every machine.
func readDocuments(repository fs.FS) (entries []entry, err error) {
	for _, document := range documents {
		err := fs.WalkDir(repository, document, func(name string, file fs.DirEntry, err error) error {
			if err != nil || file.IsDir() {
				return err
			}
			data, err := fs.ReadFile(repository, name)
			entries = append(entries, entry{name, 0o644, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// release returns one target's archive, which holds a single folder.
func release(target, version string, beside []entry) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(target, "/")
	program, extension, pack := "imprint", ".tar.gz", packTar
	if system == "windows" {
		program, extension, pack = "imprint.exe", ".zip", packZip
	}
	binary, err := compile(system, processor, version)
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"imprint", version, system, processor}, "-")
	archive, err = pack(folder, append([]entry{{program, 0o755, binary}}, beside...))
	return folder + extension, archive, err
}

// compile builds the program, with none of this machine's paths or settings in it.
func compile(system, processor, version string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "imprint-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "imprint")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false",
		"-ldflags", "-s -w -X main.version="+version, "-o", binary, "./cmd/imprint")
	build.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+processor,
		"CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-mod=readonly", "GOWORK=off")
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
	}
	return os.ReadFile(binary)
}
