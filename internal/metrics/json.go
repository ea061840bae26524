package metrics

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Parse reads a metrics.json. The result lacks what follows from its measures and forms of groups:
// engine.ParseMetrics adds that.
func Parse(data []byte) (*Metrics, error) {
	m := new(Metrics)
	if err := json.Unmarshal(data, m); err != nil {
		return nil, fmt.Errorf("not a metrics file: %w", err)
	}
	if m.Format < 1 || m.Format > Format {
		return nil, fmt.Errorf("format %d is not one that this Imprint reads; install a newer Imprint", m.Format)
	}
	for name, f := range m.Figures {
		if f == nil || slices.ContainsFunc(f.Cells, func(c Cell) bool { return len(c.Key) != len(f.Dimensions()) }) {
			return nil, fmt.Errorf("not a metrics file: figure %s is malformed", name)
		}
	}
	for name, s := range m.Datasets {
		if s == nil || s.Dataset == nil {
			return nil, fmt.Errorf("not a metrics file: dataset %s is malformed", name)
		}
		s.Name = name
	}
	err := cmp.Or(noneNull("group", m.Groups), noneNull("claim", m.Claims))
	for _, s := range m.Sources() {
		err = cmp.Or(err, noneNull("join", s.Joins))
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func noneNull[T any](kind string, records map[string]*T) error {
	for name, record := range records {
		if record == nil {
			return fmt.Errorf("not a metrics file: %s %s is malformed", kind, name)
		}
	}
	return nil
}

// JSON writes a value the way all of Imprint's JSON files are written:
// indented, with < and & as they are. The value must hold only plain data.
func JSON(value any) []byte {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	indented := bytes.NewBuffer(make([]byte, 0, 3*b.Len()))
	json.Indent(indented, b.Bytes(), "", "  ") // the encoder's own indenting would grow its buffer many times
	return indented.Bytes()
}
