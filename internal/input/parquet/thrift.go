package parquet

import (
	"cmp"
	"errors"
	"runtime"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/imprint/imprint/internal/input/binfile"
)

// decode reads a structure in Thrift's compact protocol.
func decode(r *binfile.Reader, into any) error {
	if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(&shallow{Reader: r})).Decode(into); err != nil {
		return cmp.Or(r.Err, binfile.Damaged("a description of its data cannot be decoded"))
	}
	return nil
}

// A shallow reader fails once its caller is deep in calls. The decoder calls itself for each record within a record,
// with no limit of its own, and a stack that overflows ends the program.
type shallow struct {
	*binfile.Reader
	read int
}

func (s *shallow) ReadByte() (byte, error) {
	const every, deepest = 1000, 500
	s.read++
	if s.read%every == 0 && runtime.Callers(deepest, make([]uintptr, 1)) > 0 {
		return 0, errors.New("too deep")
	}
	return s.Reader.ReadByte()
}
