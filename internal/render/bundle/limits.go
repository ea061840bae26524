package bundle

import (
	"archive/zip"
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/paths"
)

// Limits of a bundle, past which it is refused unread. Package zip fails on
// an entry that is larger than it declares.
const (
	maxFiles    = 100_000
	maxUnpacked = 32 << 30  // bytes, in all
	maxSmall    = 256 << 20 // bytes in a file outside data/, and in a bundle however well it packs
	maxRatio    = 250       // beyond that, unpacked bytes for each byte of the zip file
)

// checkEntries refuses what would be unsafe or ambiguous to unpack from a zip
// file of the given size.
func checkEntries(entries []*zip.File, size int64) error {
	if len(entries) > maxFiles {
		return fmt.Errorf("it has more than the limit of %d files", maxFiles)
	}
	limit := uint64(min(maxUnpacked, maxSmall+maxRatio*size))
	seen, room := map[string]bool{}, limit
	for _, e := range entries {
		name := strings.TrimSuffix(e.Name, "/")
		switch {
		case !source.IsLocal(name) || !e.Mode().IsRegular() && !e.Mode().IsDir():
			return fmt.Errorf("%s is a link, or a path that leaves the bundle", diag.Quote(e.Name))
		case seen[fold.Key(name)]: // some systems ignore case
			return fmt.Errorf("%s is in it twice", diag.Quote(e.Name))
		case e.UncompressedSize64 > room:
			return fmt.Errorf("it unpacks to more than %d MiB, the limit for a zip file of its size", limit>>20)
		case e.UncompressedSize64 > maxSmall && !strings.HasPrefix(name, paths.DataDir+"/"):
			return fmt.Errorf("%s is larger than the limit of %d MiB", diag.Quote(e.Name), maxSmall>>20)
		}
		seen[fold.Key(name)], room = true, room-e.UncompressedSize64
	}
	return nil
}
