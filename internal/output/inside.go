package output

import "path/filepath"

// Inside reports whether a path is a folder or lies in it, once links are
// followed. Neither need exist.
func Inside(path, folder string) bool {
	relative, err := filepath.Rel(resolved(folder), resolved(path))
	return err == nil && filepath.IsLocal(relative)
}

// resolved makes a path absolute, and follows the links in the part of it that exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}
