package dataset

import (
	"bytes"
	"context"
	"encoding/csv"
	"io"
	"os"
	"testing"
	"testing/fstest"
)

func referenceRows(b *testing.B) []byte {
	data, err := os.ReadFile("../../../examples/reference/data/reference/domains.csv")
	if err != nil {
		b.Fatal(err)
	}
	return data
}

// BenchmarkSplit compares the scanner with encoding/csv at its fastest, on one
// core, on rows of 64 cells as they are and with every cell in quotes.
func BenchmarkSplit(b *testing.B) {
	plain := referenceRows(b)
	quoted := bytes.ReplaceAll(bytes.ReplaceAll(bytes.ReplaceAll(plain, []byte(`"`), nil), []byte(","), []byte(`","`)), []byte("\n"), []byte("\"\n\""))
	quoted = append([]byte(`"`), quoted[:len(quoted)-1]...)
	for _, c := range []struct {
		name string
		data []byte
	}{{"plain", plain}, {"quoted", quoted}} {
		run := func(name string, split func() error) {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(c.data)))
				b.ReportAllocs()
				for b.Loop() {
					if err := split(); err != nil && err != io.EOF {
						b.Fatal(err)
					}
				}
			})
		}
		run("scanner", func() (err error) {
			for s := newScanner(bytes.Clone(c.data), ','); s.more() && err == nil; {
				err = s.next()
			}
			return err
		})
		run("encoding-csv", func() (err error) {
			r := csv.NewReader(bytes.NewReader(c.data))
			for r.ReuseRecord = true; err == nil; {
				_, err = r.Read()
			}
			return err
		})
	}
}

// BenchmarkRead hashes 100,000 rows and keeps all their columns.
func BenchmarkRead(b *testing.B) {
	data := referenceRows(b)
	data = append(data, bytes.Repeat(data[lineLength(data):], 99)...)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := Read(context.Background(), fstest.MapFS{"d.csv": {Data: data}}, "d.csv", Options{All: true}); err != nil {
			b.Fatal(err)
		}
	}
}
