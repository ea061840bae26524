package outdir

import (
	"os"
	"path"
	"strings"
)

// Replace writes a whole file or none of it. One that exists keeps its permissions.
func Replace(root *os.Root, name string, data []byte) error {
	mode := os.FileMode(0o666)
	temporary := path.Join(path.Dir(name), "."+strings.TrimPrefix(path.Base(name), ".")+".new")
	if info, err := root.Stat(name); err == nil {
		mode = info.Mode().Perm()
	}
	root.Remove(temporary) // or a link of that name would be followed
	err := root.MkdirAll(path.Dir(name), 0o777)
	if err == nil {
		err = root.WriteFile(temporary, data, mode)
	}
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		root.Remove(temporary)
	}
	return err
}
