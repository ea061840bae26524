package charts

import "slices"

// push is append for slices that may get long. It doubles a full slice, where
// append adds only a quarter and so copies each element several times as often.
func push[T any](s []T, more ...T) []T {
	if len(s)+len(more) > cap(s) {
		s = slices.Grow(s, max(len(s), len(more), 16))
	}
	return append(s, more...)
}
