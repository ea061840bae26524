package outdir

import (
	"cmp"
	"io"
	"os"
	"path"
	"strings"
)

// Replace writes a whole file or none of it. One that exists keeps its permissions.
func Replace(root *os.Root, name string, data []byte) error {
	return ReplaceWith(root, name, Writing(data))
}

// Writing returns the function that writes some bytes, for ReplaceWith.
func Writing(data []byte) func(io.Writer) error {
	return func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	}
}

// ReplaceWith is Replace for content that is written as it is made.
func ReplaceWith(root *os.Root, name string, write func(io.Writer) error) error {
	mode := os.FileMode(0o666)
	temporary := path.Join(path.Dir(name), "."+strings.TrimPrefix(path.Base(name), ".")+".new")
	if info, err := root.Stat(name); err == nil {
		mode = info.Mode().Perm()
	}
	root.Remove(temporary) // or a link of that name would be followed
	err := root.MkdirAll(path.Dir(name), 0o777)
	var file *os.File
	if err == nil {
		file, err = root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	}
	if err == nil {
		err = cmp.Or(write(file), file.Close())
	}
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		root.Remove(temporary)
	}
	return err
}
