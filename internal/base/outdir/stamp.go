package outdir

import (
	"io/fs"
	"os"
	"strconv"
	"time"
)

// This file lets Write tell, without reading a file that it once wrote, that the
// file still has a given hash. A list of hashes and times would do, but the
// output folder is published, and must have the same bytes after every build.
//
// So the fraction of a second in the file's time of modification is taken from
// its hash: a stamp. Writing to the file loses the stamp. A program can put it
// back, but the file then shows as touched after the last Write. Where the file
// system keeps no nanoseconds, no stamp holds, and every file is written again.
// Hashing the copies instead would make a rebuild two fifths slower.

// stampOf returns the nanoseconds for a hash in hexadecimal. They are never 0,
// which is what a coarse or reset time would have.
func stampOf(sha256 string) int {
	start, _ := strconv.ParseUint(sha256[:min(len(sha256), 16)], 16, 64)
	return int(1 + start%(1e9-1))
}

// stamp stamps a file that was just written. If that fails, the next Write only has more to do.
func stamp(folder *os.Root, name, sha256 string) {
	lastSecond := time.Now().Unix() - 1 // so that the time is not in the future
	folder.Chtimes(name, time.Time{}, time.Unix(lastSecond, int64(stampOf(sha256))))
}

// isCurrent reports whether a file was written with this hash, and not touched after lastWrite.
func isCurrent(file fs.FileInfo, sha256 string, lastWrite time.Time) bool {
	return sha256 != "" && file.ModTime().Nanosecond() == stampOf(sha256) && !lastTouched(file).After(lastWrite)
}
