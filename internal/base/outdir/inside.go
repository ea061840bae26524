package outdir

import "path/filepath"

// Inside reports whether a path is a folder or lies in it, once links are
// followed. Neither need exist.
func Inside(path, folder string) bool {
	relative, err := filepath.Rel(Resolved(folder), Resolved(path))
	return err == nil && filepath.IsLocal(relative)
}

// Resolved makes a path absolute, and follows the links in the part of it that exists.
func Resolved(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(Resolved(filepath.Dir(path)), filepath.Base(path))
}
