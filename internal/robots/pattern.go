package robots

import (
	"strings"
)

// matches reports whether a pattern matches the start of path, or all of it if
// the pattern ends in $. Taking the leftmost place for each piece between two
// stars is always right, so it never backtracks.
func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	piece, pattern, star := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, piece)
	for ok && star {
		piece, pattern, star = strings.Cut(pattern, "*")
		if anchored && !star {
			return strings.HasSuffix(path, piece)
		}
		_, path, ok = strings.Cut(path, piece)
	}
	return ok && (!anchored || path == "")
}

// indexFolder returns the folder whose index page a pattern names.
func indexFolder(pattern string) (folder string, ok bool) {
	i := strings.LastIndexByte(pattern, '/') + 1
	return pattern[:i], i > 0 && strings.HasPrefix(pattern[i:], "index.htm")
}
